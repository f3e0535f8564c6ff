// What stands for 0 and 1: as a drawing, as a character, and in a sentence.
import { t } from "../site/language.js";
import { preferences } from "../site/preferences.js";
import { h } from "../view/dom.js";

/**
 * @typedef {object} Mark
 * @property {string} text
 * @property {string} path in a box of 20 by 20. It is relative, so that it can be drawn anywhere
 * @property {boolean} [solid]
 * @property {string} [word] where the character would not do in a sentence
 */

const RAYS = Array.from({ length: 8 }, (_, index) => {
  const at = (/** @type {number} */ length) =>
    [Math.cos, Math.sin].map((part) => (length * part((index * Math.PI) / 4)).toFixed(2)).join(" ");
  return `m${at(5.4)}l${at(1.3)}m${at(-6.7)}`;
}).join("");
const CIRCLE = "m10 4.8a5.2 5.2 0 1 0 .01 0z";
const ONE = { text: "1", path: "m7.3 7.2 3.3-2.4v10.4" };

/** For 0, then for 1. @type {Record<typeof preferences.symbols, Mark[]>} */
const SETS = {
  digits: [{ text: "0", path: "m10 4.8a3.7 5.2 0 1 0 .01 0z" }, ONE],
  crosses: [
    { text: "O", path: CIRCLE },
    { text: "X", path: "m5.6 5.6 8.8 8.8m0-8.8-8.8 8.8" },
  ],
  numbers: [{ text: "2", path: "m6.8 7.6a3.2 3 0 1 1 5.4 2.3l-5.4 5.3h6.6" }, ONE],
  letters: [
    { text: "T", path: "m5.8 5h8.4m-4.2 0v10.2" },
    { text: "V", path: "m5.8 4.8 4.2 10.4 4.2-10.4" },
  ],
  circles: [
    { text: "○", path: CIRCLE, word: "ring" },
    { text: "●", path: CIRCLE, word: "disc", solid: true },
  ],
  sky: [
    { text: "☀\ufe0e", path: `m10 10${RAYS}m0-2.4a2.4 2.4 0 1 0 .01 0z`, word: "sun", solid: true },
    { text: "☾", path: "m8.6 4.8a5.4 5.4 0 1 0 6.6 6.6a5.3 5.3 0 0 1-6.6-6.6z", word: "moon", solid: true },
  ],
};

let isMini = false;

/** The mini is played in suns and moons, unless the player has chosen other symbols than digits. */
export function useMiniSymbols() {
  isMini = true;
}

export const symbolSet = () => (isMini && preferences.symbols === "digits" ? "sky" : preferences.symbols);

/** @param {string | number} digit */
export const markOf = (digit) => (SETS[symbolSet()] ?? SETS.digits)[Number(digit)];

/** @param {string | number} digit */
export const symbol = (digit) => markOf(digit).text;

/** The drawing. It holds its character as text, for copying and for screen readers. @param {string | number} digit */
export function glyph(digit) {
  const { text, path, solid } = markOf(digit);
  const drawing = h("path", { d: path, class: solid && "solid" });
  return [h("svg.glyph", { viewBox: "0 0 20 20", "aria-hidden": true }, drawing), h("span.unseen", text)];
}

/** What a sentence in the language files chooses its words by. @param {number} digit */
export const symbolId = (digit) => markOf(digit).word ?? markOf(digit).text;

/** `0`, `a 0` or `0s`, in the chosen symbols. @param {"name" | "a" | "plural"} form @param {number} digit */
export const symbolWord = (form, digit) => t(`symbol.${form}`, { symbol: symbolId(digit) });

/** The facts of a sentence that speaks of 0s and 1s in general. */
export const symbolFacts = () => ({
  zero: symbolWord("name", 0),
  one: symbolWord("name", 1),
  a_zero: symbolWord("a", 0),
  a_one: symbolWord("a", 1),
  zeros: symbolWord("plural", 0),
  ones: symbolWord("plural", 1),
});
