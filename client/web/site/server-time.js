// The server's clock and calendar. The device's own may be wrong.
import { get } from "./api.js";

let offsetMs = 0;

export const serverNow = () => Date.now() + offsetMs;

/** @param {number} now the server's, just received @param {number} roundTripMs */
export function setServerNow(now, roundTripMs = 0) {
  const measured = now + roundTripMs / 2 - Date.now();
  // A difference that the network's delay can explain would only make the clocks stutter.
  if (Math.abs(measured - offsetMs) > roundTripMs / 2 + 50) offsetMs = measured;
}

/** @returns {Promise<Wire.SiteInfo>} */
export async function loadSite() {
  const askedAt = performance.now();
  const site = await get("site");
  setServerNow(site.now, performance.now() - askedAt);
  return site;
}

/** Whether a room that was last used at `at` is still kept. @param {number} at @param {Wire.SiteInfo} site */
export const isRoomKept = (at, site) => serverNow() < at + (site.room_retention_ms ?? site.retention_ms);

/** Whether the replay of a round that closed at `at` is still kept. @param {number} at @param {Wire.SiteInfo} site */
export const isRetained = (at, site) => serverNow() < at + site.retention_ms;
