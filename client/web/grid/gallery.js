// Many racers' grids side by side, any of which can be enlarged.
import { button } from "../view/controls.js";
import { h } from "../view/dom.js";
import { miniGrid } from "./mini-grid.js";
import { puzzleGrid } from "./puzzle-grid.js";

/** @typedef {{id: string, name: string, caption: View, grid: string[], wrong?: Set<number>, target?: number}} Exhibit */

/** @param {Wire.Puzzle} puzzle @param {Exhibit[]} exhibits @param {{enlarged: string | null}} choice changed by a tap */
export function gallery(puzzle, exhibits, choice) {
  const alone = exhibits.length === 1;
  const large = exhibits.find(({ id }) => alone || id === choice.enlarged);
  const tile = (/** @type {Exhibit} */ { id, caption, grid, wrong }) => {
    const toggle = () => {
      choice.enlarged = id === large?.id ? null : id;
    };
    const props = { class: "tile lane", "aria-pressed": id === large?.id, title: "Enlarge" };
    return h("li", { key: id }, button([miniGrid(puzzle, grid, wrong), caption], toggle, props));
  };
  /** @param {HTMLElement} element */
  const onmount = (element) => alone || element.scrollIntoView({ block: "nearest" });
  return h(
    "div.gallery",
    { class: large && !alone ? "split" : exhibits.length > 6 && "crowded" },
    large &&
      h(
        "div.enlarged.lane",
        { key: large.id, vars: { cols: puzzle.grid[0].length, rows: puzzle.grid.length }, onmount },
        puzzleGrid({ ...large, puzzle, label: `${large.name}'s grid` }),
        large.caption,
      ),
    !alone && h("ul.tiles", { "aria-label": "Grids" }, exhibits.map(tile)),
  );
}
