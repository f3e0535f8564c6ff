// The two daily puzzles, and the time that a friend's link asks the player to beat.
import { recall, remember } from "./storage.js";

/** @param {Wire.DailyKind} kind */
export const dailyPage = (kind) => (kind === "mini" ? "daily?kind=mini" : "daily");

/** @param {Wire.DailyKind} kind @param {string} date @param {number} timeMs */
export const setTimeToBeat = (kind, date, timeMs) => remember(`beat:${kind}`, { date, timeMs });

/** @param {Wire.DailyKind} kind @param {string | null} date @returns {number | null} */
export function timeToBeat(kind, date) {
  const stored = recall(`beat:${kind}`);
  return stored?.date === date ? stored.timeMs : null;
}
