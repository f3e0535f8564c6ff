// Many racers' grids side by side, any of which can be enlarged.
import { t } from "../site/language.js";
import { button } from "../view/controls.js";
import { h } from "../view/dom.js";
import { miniGrid } from "./mini-grid.js";
import { puzzleGrid } from "./puzzle-grid.js";

/** @typedef {{id: string, name: string, caption: View, grid: string[], wrong?: Set<number>, target?: number, layer?: View, notes?: View}} Tile */

/** @param {Wire.Puzzle} puzzle @param {Tile[]} tiles @param {{enlarged: string | null}} choice a tap on a tile sets it */
export function gallery(puzzle, tiles, choice) {
  const alone = tiles.length === 1;
  const large = tiles.find(({ id }) => alone || id === choice.enlarged);
  const item = (/** @type {Tile} */ { id, caption, grid, wrong }) => {
    const toggle = () => {
      choice.enlarged = id === large?.id ? null : id;
    };
    const props = { class: "tile lane", "aria-pressed": id === large?.id, title: t("grid.enlarge") };
    return h("li", { key: id }, button([miniGrid(puzzle, grid, wrong), caption], toggle, props));
  };
  /** @param {HTMLElement} element */
  const onmount = (element) => alone || element.scrollIntoView({ block: "nearest" });
  return h(
    "div.gallery",
    { class: large && !alone ? "split" : tiles.length > 6 && "crowded" },
    large &&
      h(
        "div.enlarged.lane",
        { key: large.id, vars: { cols: puzzle.grid[0].length, rows: puzzle.grid.length }, onmount },
        puzzleGrid({ ...large, puzzle, label: t("grid.of_player", { name: large.name }) }),
        large.caption,
        large.notes,
      ),
    !alone && h("ul.tiles", { "aria-label": t("grid.all") }, tiles.map(item)),
  );
}
