// The five standard sizes, each one tap away.
import { button } from "../view/controls.js";
import { h } from "../view/dom.js";

/** @type {[number, Wire.Difficulty][]} */
export const STANDARD_SIZES = [
  [6, "easy"],
  [8, "medium"],
  [10, "hard"],
  [12, "hard"],
  [14, "expert"],
];

/** @param {(width: number) => unknown} choose @param {Pick<Wire.Settings, "width" | "height" | "difficulty">} [chosen] */
export function sizeButtons(choose, chosen) {
  const buttons = STANDARD_SIZES.map(([side, difficulty]) =>
    button([`${side}×${side} `, h("small", difficulty)], () => choose(side), {
      "aria-pressed": chosen && chosen.width === side && chosen.height === side && chosen.difficulty === difficulty,
    }),
  );
  return h("div.sizes", { role: "group", "aria-label": "Size" }, buttons);
}
