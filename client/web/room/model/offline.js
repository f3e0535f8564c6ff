// Stores what a round needs to go on after a reload with no signal: the last `state`, and the page's own files.
import { loadHintWords } from "../../play/advice.js";
import { identity } from "../../site/identity.js";
import { serverNow } from "../../site/server-time.js";
import { recall, remember, roomKey } from "../../site/storage.js";

/** @typedef {{site: Wire.SiteInfo, state: Wire.State, clockOffsetMs: number}} StoredRound */

/** How long a round in progress waits for the server before it opens from storage. */
export const OFFLINE_AFTER_MS = 1500;

let filesStored = false;

/** @param {string} code @param {Wire.SiteInfo} site @param {Wire.State} state */
export function storeRound(code, site, state) {
  const racing = state.phase === "racing" && state.you;
  remember(roomKey("state", code), racing ? { site, state, clockOffsetMs: serverNow() - Date.now() } : null);
  // A reload with no signal shows the last hint again.
  if (racing) loadHintWords();
  // Browsers allow a service worker over HTTPS only.
  if (!racing || filesStored || !navigator.serviceWorker || navigator.serviceWorker.controller) return;
  filesStored = true;
  const files = [location.href, ...performance.getEntriesByType("resource").map((entry) => entry.name)];
  navigator.serviceWorker
    .register("service-worker.js")
    .then(() => navigator.serviceWorker.ready)
    .then((registration) => registration.active?.postMessage(files))
    .catch(() => {});
}

/** @param {string} code @returns {StoredRound | null} */
export function storedRound(code) {
  const stored = recall(roomKey("state", code));
  return stored?.state.you.id === identity?.id ? stored : null;
}
