// Times, dates, lists and puzzles in the reader's language.
import { locale, number, t } from "../site/language.js";

export { number };

/** `1:05`, or `2:01:05` from an hour on. @param {number} ms */
export function clock(ms) {
  const whole = Math.max(0, Math.floor(ms / 1000));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const two = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

/** A result, to a tenth of a second. @param {number} ms */
export const time = (ms) => t("format.time", { clock: clock(ms), tenths: Math.floor(ms / 100) % 10 });

/** `4.5 s`. @param {number} ms */
export const seconds = (ms) =>
  t("format.seconds", {
    seconds: (ms / 1000).toLocaleString(locale, { minimumFractionDigits: 1, maximumFractionDigits: 1 }),
  });

/** `2nd`. @param {number} place */
export const ordinal = (place) => t("format.ordinal", { place });

/** `a, b and c`. @param {string[]} items */
export const listed = (items) => new Intl.ListFormat(locale).format(items);

/** `row 3, column 5`. @param {number[]} position counted from 0 */
export const cellName = ([row, col]) => t("format.cell", { row: row + 1, column: col + 1 });

/** @type {Wire.Technique[]} */
export const TECHNIQUES = ["pair", "sandwich", "count", "sign", "avoid_triple", "unique_line", "lookahead"];

/** @param {Wire.Technique} technique */
export const techniqueName = (technique) => t(`technique.${technique}`);

export const variantNames = () => ({
  classic: t("variant.classic"),
  repeats: t("variant.repeats"),
  signs: t("variant.signs"),
});

/** @param {{width: number, height: number}} shape */
export const size = ({ width, height }) => `${width}×${height}`;

/** @param {{width: number, height: number, difficulty: Wire.Difficulty, variant?: string, technique?: Wire.Technique}} terms */
export function puzzleName(terms) {
  if (terms.technique) return t("puzzle.drill", { size: size(terms), technique: techniqueName(terms.technique) });
  return t("puzzle.name", {
    size: size(terms),
    difficulty: t(`difficulty.${terms.difficulty}`),
    variant: terms.variant,
  });
}

/** A daily is named by its Gregorian date, so every date is written in that calendar, whatever the locale's own is. */
const CALENDAR = "gregory";

/** An instant in the reader's own time zone. @param {number} at */
export const moment = (at) =>
  new Date(at).toLocaleString(locale, {
    calendar: CALENDAR,
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });

/** @param {string} date `YYYY-MM-DD` @param {Intl.DateTimeFormatOptions} parts */
export const day = (date, parts = { day: "numeric", month: "long", year: "numeric" }) =>
  new Date(date).toLocaleDateString(locale, { ...parts, calendar: CALENDAR, timeZone: "UTC" });

/** @param {string} word */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** Joins `facts` with dots, and leaves out the false and empty ones. @param {unknown[]} facts */
export const dotted = (...facts) => facts.filter(Boolean).join(" · ");
