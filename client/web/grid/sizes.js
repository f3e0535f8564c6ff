// The five standard sizes, each one tap away.
import { t } from "../site/language.js";
import { button } from "../view/controls.js";
import { h } from "../view/dom.js";

export const STANDARD_SIDES = [6, 8, 10, 12, 14];

/** The server's default for a size. @param {number} width @returns {Wire.Difficulty} */
export function usualDifficulty(width, height = width) {
  if (width === 14 && height === 14) return "expert";
  const side = Math.max(width, height);
  return side <= 6 ? "easy" : side <= 9 ? "medium" : "hard";
}

/** @param {(width: number) => unknown} choose @param {Pick<Wire.Settings, "width" | "height" | "difficulty">} [chosen] */
export function sizeButtons(choose, chosen) {
  const buttons = STANDARD_SIDES.map((side) => {
    const difficulty = usualDifficulty(side);
    return button([`${side}×${side} `, h("small", t(`difficulty.${difficulty}`))], () => choose(side), {
      "aria-pressed": chosen && chosen.width === side && chosen.height === side && chosen.difficulty === difficulty,
    });
  });
  return h("div.sizes", { role: "group", "aria-label": t("puzzle.size") }, buttons);
}
