// Calls the server's HTTP routes.
import { languageLoaded, loadRest, t } from "./language.js";
import { recall } from "./storage.js";

const TIMEOUT_MS = 15_000;
/** The waits before a refused token is sent again. A store that is failing over can miss a good one for a moment. */
const TOKEN_RETRIES_MS = [250, 1000];

/** A failure whose message can be shown to the player. */
export class Refused extends Error {
  /** @param {Wire.ErrorCode | "unreachable" | "unknown_token"} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
    this.mayPass = ["unreachable", "unknown_token", "store_unavailable", "rate_limited"].includes(code);
  }
}

/** The server's refusal in the reader's language. @param {Wire.Refusal} refusal */
export async function worded(refusal) {
  const [wording] = await Promise.all([import("./refusals.js"), languageLoaded, loadRest()]).catch(() => []);
  // It may stay on the screen while the language is changed.
  const get = () => wording?.refusalText(refusal) ?? refusal.message;
  return Object.defineProperty(new Refused(refusal.code, ""), "message", { get });
}

export const unreachable = () => new Refused("unreachable", t("error.unreachable"));

/**
 * @param {string} method @param {string} path below `api/` @param {object} [body]
 * @param {string | null} [otherToken] sent once in place of this device's; null sends none
 * @returns {Promise<any>}
 */
export async function call(method, path, body, otherToken) {
  const token = otherToken === undefined ? recall("identity")?.token : otherToken;
  const send = () =>
    fetch(`api/${path}`, {
      method,
      headers: {
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(body && { "Content-Type": "application/json" }),
      },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(() => null);
  let response = await send();
  await languageLoaded;
  const waits = otherToken ? [] : [...TOKEN_RETRIES_MS];
  while (token && response?.status === 401) {
    if (!waits.length) throw new Refused("unknown_token", t("error.unknown_token"));
    await new Promise((done) => setTimeout(done, waits.shift()));
    response = await send();
  }
  if (response?.status === 204) return null;
  const isFile = response?.headers.has("Content-Disposition");
  const answer = await (isFile ? response?.blob() : response?.json())?.catch(() => null);
  if (response?.ok && answer) return answer;
  if (!answer?.error) throw unreachable();
  // Every first visit is refused a session. Nobody reads why, so the words are not loaded.
  throw path === "session" && !token ? new Refused(answer.error.code, "") : await worded(answer.error);
}

/** @param {string} path @param {Record<string, string | number | null | undefined>} query empty values are left out */
export function get(path, query = {}) {
  const pairs = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return call("GET", pairs.length ? `${path}?${new URLSearchParams(pairs)}` : path);
}

/** @param {string} path @param {object} [body] */
export const post = (path, body) => call("POST", path, body);

/** For `catch`, where a page can do without the answer. @param {unknown} error */
export function doWithout(error) {
  if (error instanceof Refused) return null;
  throw error;
}
