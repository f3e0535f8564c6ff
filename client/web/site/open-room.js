// Asks the server for a room, and goes to it.

import { post } from "./api.js";
import { goTo } from "./navigation.js";
import { preferences } from "./preferences.js";
import { takeName } from "./sign-up.js";

/** @param {string} path of a route that answers with a room's code @param {object} [body] */
export async function openRoom(path, body, query = "") {
  await takeName();
  goTo(`r/${(await post(path, body)).code}${query}`);
}

/** @param {Wire.Mode} mode @param {Wire.SettingsChange} settings */
export const openNewRoom = (mode, settings = {}, query = "") => openRoom("rooms", { mode, settings }, query);

/** The size and variant that the player last chose. */
export const usualShape = () => ({ width: preferences.size, variant: preferences.variant });

/** @param {Wire.SettingsChange} shape */
export const openSolo = (shape, query = "") => openNewRoom("solo", { ...shape, countdown_s: 0 }, query);

/** Every technique has drills from 6×6 to 14×14. @param {Wire.Technique} technique @param {number} width */
export const openDrill = (technique, width) => openSolo({ width: Math.min(14, Math.max(6, width)), technique });

/** @param {Wire.DailyKind} kind @param {string} [date] today's, unless given */
export const openDaily = (kind, date) => openRoom("daily", { kind, date });
