// The page at a room's link. It looks the room up, takes a seat or a place to watch, and shows the room.
import { loadHintWords } from "../play/advice.js";
import { doWithout, get, Refused } from "../site/api.js";
import { identity, identityRestored } from "../site/identity.js";
import { languageLoaded, t } from "../site/language.js";
import { loadSite, setServerNow } from "../site/server-time.js";
import { takeName } from "../site/sign-up.js";
import { noteVisit } from "../site/storage.js";
import { deadEnd } from "../view/frame.js";
import { attempt, show } from "../view/screen.js";
import { loadStyles } from "../view/style-sheet.js";
import { barredView, doorView } from "./door.js";
import { roomEffects } from "./effects.js";
import { listenToKeys } from "./keys.js";
import { codeInAddress, showAddress } from "./model/address.js";
import { OFFLINE_AFTER_MS, storedRound } from "./model/offline.js";
import { Room } from "./model/room.js";
import * as race from "./modes/race.js";
import { loaded } from "./parts/lazy.js";
import { roomView } from "./screens.js";

/** @import { Mode, Screens } from "./screens.js" */

/** Most invite links lead to a race, so only the other modes are loaded on demand.
 * @type {Record<Wire.Mode, () => Promise<Mode>>} */
const MODES = {
  race: async () => race,
  solo: () => loaded(import("./modes/solo.js")),
  daily: () => loaded(import("./modes/daily.js")),
  tournament: () => loaded(import("./modes/tournament.js")),
};

const ASK_AGAIN_MS = 4000;

/** @template T @param {Promise<T>} imported a view that needs full-screen.css */
const loadedFullScreen = async (imported) => (await Promise.all([loaded(imported), loadStyles("full-screen")]))[0];

/** @param {string} addressed */
export async function open(addressed) {
  const code = codeInAddress(addressed);
  const query = new URLSearchParams(location.search);
  if (query.has("overlay")) return (await loadedFullScreen(import("./watch/overlay.js"))).open(code);

  const lookup = lookUp(code);
  // It is awaited below, and may have failed by then.
  lookup.catch(() => {});
  await languageLoaded;
  const watches = query.has("watch") || query.has("projector");
  const stored = !watches && storedRound(code);
  // The round may have a hint to show at once.
  if (stored) await succeedsWithin(OFFLINE_AFTER_MS, loadHintWords());
  if (stored && !(await succeedsWithin(OFFLINE_AFTER_MS, lookup))) {
    setServerNow(Date.now() + stored.clockOffsetMs);
    const room = Object.assign(new Room(code, "player"), { site: stored.site });
    return enterRoom(room, await MODES[stored.state.mode](), 0);
  }
  const found = await lookup;
  if (!found) {
    const text = t("room.missing_text");
    return show(() => deadEnd(t("room.missing"), text));
  }

  const byWatchLink = found.summary.role === "spectator";
  // A host who does not play must not get a seat just by opening the invite link.
  const { host, host_watches: hostWatches } = found.summary;
  const organises = hostWatches && host?.id === identity?.id && !query.has("play");
  const role = byWatchLink || watches || organises ? "spectator" : "player";
  const summary = await whenAdmitted(found.summary, role);
  // These load while a newcomer reads the door.
  const screens = query.has("projector") ? loadedFullScreen(import("./watch/projector.js")) : MODES[summary.mode]();
  screens.catch(doWithout);
  const enter = async () => {
    const ready = await screens;
    enterRoom(Object.assign(new Room(code, role), { site: found.site, byWatchLink }), ready);
  };
  if (identity || role === "spectator") return enter();
  show(() => doorView(summary, () => takeName().then(enter)));
}

/** @param {string} code @returns {Promise<{summary: Wire.RoomSummary, site: Wire.SiteInfo} | null>} null if there is none */
async function lookUp(code) {
  try {
    const askedAs = identity?.token;
    const [summary, site] = await Promise.all([get(`rooms/${code}`), loadSite(), identityRestored]);
    // The summary says what the caller may do, and the cookie may only now have told who that is.
    return { summary: askedAs === identity?.token ? summary : await get(`rooms/${code}`), site };
  } catch (error) {
    if (error instanceof Refused && !error.mayPass) return null;
    throw error;
  }
}

/** Says what keeps the reader out, until nothing does. @param {Wire.RoomSummary} summary @param {Wire.Role} role
 * @returns {Promise<Wire.RoomSummary>} */
async function whenAdmitted(summary, role) {
  const barrier = role === "player" ? summary.cannot_play : summary.cannot_watch;
  if (!barrier) return summary;
  show(() => barredView(summary, barrier));
  await new Promise((done) => setTimeout(done, ASK_AGAIN_MS));
  const fresh = !document.hidden && (await get(`rooms/${summary.code}`).catch(doWithout));
  return whenAdmitted(fresh || summary, role);
}

/** @param {Room} room @param {Screens} screens @param {number} [offlineAfterMs] */
function enterRoom(room, screens, offlineAfterMs) {
  const runEffects = roomEffects(room);
  room.onchange = (message) => {
    runEffects(message);
    room.teams?.receive(message);
    if (message.type === "state") loadTeams(room);
    if (message.type === "state" || message.type === "saved") attempt(screens.onchange?.(room));
  };
  if (room.role === "player") noteVisit(room.code);
  showAddress(room.code);
  listenToKeys(room);
  room.enter(offlineAfterMs);
  show(() => roomView(room, screens));
}

let teamsAsked = false;

/** Without it a shared grid can still be played, with no cursors. @param {Room} room */
function loadTeams(room) {
  const { settings, terms } = room.state;
  if (teamsAsked || !(settings.teams || terms?.teams)) return;
  teamsAsked = true;
  const load = async () => {
    const [{ TeamPlay }] = await Promise.all([loaded(import("./teams/team-play.js")), loadStyles("teams")]);
    room.teams = new TeamPlay(room);
  };
  attempt(load());
}

/** @param {number} limitMs @param {Promise<unknown>} work @returns {Promise<boolean>} */
const succeedsWithin = (limitMs, work) =>
  new Promise((answer) => {
    setTimeout(answer, limitMs, false);
    work.then(
      () => answer(true),
      () => answer(false),
    );
  });
