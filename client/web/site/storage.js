// What this browser remembers. Where storage is blocked or full, it is remembered until the page closes.

// Two servers may share an origin under different paths.
const PREFIX = `binrace${new URL(document.baseURI).pathname}`;
/** In a frame, `embedded.js` hands it on to the next page. @type {Map<string, string>} */
export const unstored = new Map(history.state?.unstored);

/** @param {string} key @returns {any} null if there is nothing */
export function recall(key) {
  try {
    return JSON.parse(unstored.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value null forgets it */
export function remember(key, value) {
  const text = JSON.stringify(value);
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    unstored.delete(key);
  } catch {
    unstored.set(key, text);
  }
}

/** Changes what is stored now, which another tab may have written since this one read it.
 * @template T @param {string} key @param {(stored: any) => T} change */
export function update(key, change) {
  const next = change(recall(key));
  remember(key, next);
  return next;
}

/** @type {{key: string | null, listener: (value: any) => void}[]} */
const listeners = [];

/** Calls `listener` when another tab has written. @param {string | null} key null for any
 * @param {(value: any) => void} listener */
export function onStored(key, listener) {
  listeners.push({ key, listener });
}

addEventListener("storage", (event) => {
  if (!event.key?.startsWith(PREFIX)) return;
  const written = event.key.slice(PREFIX.length);
  for (const { key, listener } of listeners) if ((key ?? written) === written) listener(recall(written));
});

const ROOMS_KEPT = 30;
const ROOM_PARTS = /** @type {const} */ ([
  "backlog",
  "team-moves",
  "notes",
  "tab",
  "state",
  "carried",
  "view",
  "unfinished",
  "settings",
]);

/** Keeps what is stored for the latest rooms only. @param {string} code */
export function noteVisit(code) {
  const codes = [...new Set([code, ...(recall("rooms") ?? [])])];
  codes.splice(ROOMS_KEPT).forEach(forgetRoom);
  remember("rooms", codes);
}

export function forgetRooms() {
  recall("rooms")?.forEach(forgetRoom);
  remember("rooms", null);
}

/** @param {string} code */
function forgetRoom(code) {
  for (const part of ROOM_PARTS) remember(roomKey(part, code), null);
}

/** @param {(typeof ROOM_PARTS)[number]} part @param {string} code */
export const roomKey = (part, code) => `${part}:${code}`;

export const randomId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
