// The words under the grid that answer a Check or a hint.

import { cellAt } from "../grid/rules.js";
import { loadRest, t } from "../site/language.js";

/** @typedef {{text: string, target?: number, lit?: Set<number>, button?: View}} Advice `lit` are the cells that force `target` */

/** @param {number} wrong the number of wrong digits @returns {Advice} */
export const checkAdvice = (wrong) => ({
  text: wrong ? t("check.wrong", { count: wrong }) : t("check.none"),
});

/** @type {typeof import("./step-text.js") | undefined} */
let wording;

/** Loads the words of hints. Without them, a hint is shown in the server's English. */
export async function loadHintWords() {
  [wording] = await Promise.all([import("./step-text.js"), loadRest()]).catch(() => []);
}

/** @param {Wire.Puzzle} puzzle @param {Wire.Step} hint @returns {Advice} */
export function hintAdvice(puzzle, hint) {
  const { row, col, because } = hint;
  return {
    // It stays on the screen while the player changes the language or the symbols.
    get text() {
      return wording?.hintText(hint) ?? hint.text;
    },
    target: cellAt(puzzle, [row, col]),
    lit: new Set(because.map((position) => cellAt(puzzle, position))),
  };
}
