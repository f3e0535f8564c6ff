// The player's preferences, which all of this browser's tabs share.
import { onStored, recall, update } from "./storage.js";

/**
 * @typedef {object} Preferences
 * @property {string} language its code, or empty to follow the browser
 * @property {"digits" | "crosses" | "numbers" | "letters" | "circles" | "sky"} symbols
 * @property {"tap" | "select"} input whether a first tap fills a cell, or only selects it
 * @property {boolean} errorMarks
 * @property {boolean} sound
 * @property {boolean} hideLink
 * @property {number} size of the last puzzle that the player chose
 * @property {Wire.Variant} variant
 * @property {number} quickSize
 */

/** @type {Preferences} */
export const preferences = {
  language: "",
  symbols: "digits",
  input: "tap",
  errorMarks: true,
  sound: false,
  hideLink: false,
  size: 8,
  variant: "classic",
  quickSize: 6,
  ...recall("prefer"),
};

onStored("prefer", (stored) => Object.assign(preferences, stored));

/** @param {Partial<typeof preferences>} change */
export function prefer(change) {
  const stored = update("prefer", (before) => ({ ...before, ...change }));
  Object.assign(preferences, stored);
}
