// A grid as a small picture of a few SVG paths, cheap enough to show a hundred of.
import { h } from "../view/dom.js";
import { flatten, shapeOf } from "./rules.js";

/** @param {Wire.Puzzle} puzzle @param {string[]} grid @param {Set<number>} [wrong] */
export function miniGrid(puzzle, grid, wrong) {
  const { width, height } = shapeOf(puzzle);
  const paths = { empty: "", given: "", filled: "", masked: "", wrong: "", zero: "", one: "", signs: "" };
  flatten(puzzle.grid).forEach((given, cell) => {
    const [x, y] = [(cell % width) * 20, Math.floor(cell / width) * 20];
    const digit = grid[cell];
    const own = digit === "." ? "empty" : digit === "#" ? "masked" : "filled";
    if (wrong?.has(cell)) paths.wrong += `M${x + 10} ${y}l10 10-10 10-10-10z`;
    else paths[given === "." ? own : "given"] += `M${x + 1} ${y + 1}h18v18h-18z`;
    if (digit === "0") paths.zero += `M${x + 10} ${y + 5}a3.5 5 0 1 0 .01 0z`;
    if (digit === "1") paths.one += `M${x + 8} ${y + 7}l2.5-2v10`;
  });
  for (const { cells, sign } of puzzle.signs) {
    const [[rowA, colA], [rowB, colB]] = cells;
    const [x, y] = [(colA + colB + 1) * 10, (rowA + rowB + 1) * 10];
    paths.signs += sign === "=" ? `M${x - 3} ${y - 1.5}h6m0 3h-6` : `M${x - 2.5} ${y - 2.5}l5 5m0-5-5 5`;
  }
  return h(
    "svg.mini",
    { viewBox: `0 0 ${width * 20} ${height * 20}`, "aria-hidden": true },
    Object.entries(paths).map(([name, d]) => h("path", { class: name, d })),
  );
}
