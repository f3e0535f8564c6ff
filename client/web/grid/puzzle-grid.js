// Draws a grid as a labelled ARIA grid. It holds no game state, and touches only the cells that changed.

import { language, t } from "../site/language.js";
import { takeFocus } from "../site/navigation.js";
import { h, patch } from "../view/dom.js";
import { listenToPointer } from "./pointer.js";
import { cellAt, flatten, positionOf, shapeOf } from "./rules.js";
import { glyph, symbol, symbolSet } from "./symbols.js";

/** @import { Handlers } from "./pointer.js" */

/**
 * @typedef {object} GridModel
 * @property {Wire.Puzzle} puzzle
 * @property {string[]} grid a `#` is a filled cell whose digit is hidden
 * @property {string} label
 * @property {Set<number>} [headStart]
 * @property {Record<number, string>} [pencil]
 * @property {Map<number, Wire.Rule>} [broken]
 * @property {Set<number>} [wrong]
 * @property {Set<number>} [lit] the cells that force `target`
 * @property {number} [target]
 * @property {View} [layer] drawn over the cells
 * @property {number | null} [selected]
 * @property {Handlers["tap"]} [tap] without it the grid is read-only
 * @property {Handlers["paint"]} [paint]
 */

class PuzzleGrid extends HTMLElement {
  /** @type {HTMLElement[]} */
  #cells = [];
  /** What each cell last showed, so that an unchanged one is skipped. @type {string[]} */
  #drawn = [];
  /** Each cell's signs, in words. @type {string[]} */
  #signs = [];
  #layout = "";
  #layer = Object.assign(document.createElement("div"), { className: "layer", ariaHidden: "true" });
  /** @type {number | null} */
  #selected = null;

  /** @type {Handlers} */
  #handlers = {};

  constructor() {
    super();
    listenToPointer(this, () => ({ ...this.#handlers, cells: this.#cells }));
  }

  /** @param {GridModel} model */
  set model(model) {
    const { puzzle, tap, paint, selected = null } = model;
    const layout = JSON.stringify([shapeOf(puzzle), puzzle.signs, language]);
    if (layout !== this.#layout) this.#build(puzzle);
    this.#layout = layout;
    this.setAttribute("aria-label", model.label);
    this.setAttribute("aria-readonly", String(!tap));
    if (tap) this.tabIndex = 0;
    this.toggleAttribute("data-painting", Boolean(paint));
    this.#handlers = { tap, paint };
    flatten(puzzle.grid).forEach((given, cell) => {
      this.#draw(model, cell, given !== ".");
    });
    if (selected !== this.#selected) this.#select(selected);
    patch(this.#layer, model.layer, () => {});
    if (!model.layer) this.#layer.remove();
    else if (!this.#layer.parentNode) this.append(this.#layer);
  }

  /** @param {Wire.Puzzle} puzzle */
  #build(puzzle) {
    const rows = puzzle.grid.map((text, index) => {
      const row = withRole("row");
      row.style.setProperty("--row", String(index));
      row.append(...[...text].map(() => withRole("gridcell")));
      return row;
    });
    this.setAttribute("role", "grid");
    this.replaceChildren(...rows);
    this.#cells = rows.flatMap((row) => /** @type {HTMLElement[]} */ ([...row.children]));
    this.#drawn = [];
    this.#selected = null;
    this.#signs = this.#cells.map(() => "");
    for (const { cells, sign } of puzzle.signs) {
      const [first, second] = cells.map((position) => cellAt(puzzle, position)).sort((a, b) => a - b);
      const across = cells[0][0] === cells[1][0];
      const relation = (/** @type {string} */ side) => `, ${t("cell.sign", { same: sign === "=", side })}`;
      this.#cells[first].dataset[across ? "right" : "below"] = sign === "=" ? "=" : "×";
      this.#signs[first] += relation(across ? "right" : "below");
      this.#signs[second] += relation(across ? "left" : "above");
    }
  }

  /** @param {GridModel} model @param {number} cell @param {boolean} given */
  #draw(model, cell, given) {
    const { row, col } = positionOf(model.puzzle, cell);
    const cross = model.selected == null ? null : positionOf(model.puzzle, model.selected);
    const held = model.grid[cell];
    const pencil = held === "." && model.pencil?.[cell];
    const digit = pencil || held;
    const text = digit === "0" || digit === "1" ? symbol(digit) : "";
    const rule = model.broken?.get(cell);
    /** A class, whether the cell has it, and its words for a screen reader. @type {[string, unknown, Key?][]} */
    const traits = [
      ["zero", digit === "0"],
      ["one", digit === "1"],
      ["masked", digit === "#"],
      ["in-line", cross?.row === row || cross?.col === col],
      ["given", given, "cell.given"],
      ["given head-start", model.headStart?.has(cell), "tag.head_start"],
      ["pencil", pencil, "cell.pencil"],
      ["broken", rule, rule && `rule.${rule}`],
      ["wrong", model.wrong?.has(cell), "cell.wrong"],
      ["lit", model.lit?.has(cell), "cell.lit"],
      ["target", model.target === cell, "cell.target"],
    ];
    const own = traits.filter(([, holds]) => holds);
    const classes = own.map(([name]) => name).join(" ");
    const drawn = `${classes}/${text}/${rule}`;
    if (drawn === this.#drawn[cell]) return;
    this.#drawn[cell] = drawn;
    const words = [
      text || t(digit === "#" ? "cell.filled" : "cell.empty"),
      ...own.flatMap(([, , said]) => (said ? t(said) : [])),
    ];
    const element = Object.assign(this.#cells[cell], { className: classes });
    patch(element, text && glyph(digit), () => {});
    element.setAttribute(
      "aria-label",
      t("cell.label", { row: row + 1, column: col + 1, state: words.join(", ") + this.#signs[cell] }),
    );
  }

  /** @param {number | null} cell */
  #select(cell) {
    if (this.#selected !== null) this.#cells[this.#selected].removeAttribute("aria-selected");
    this.#selected = cell;
    if (cell === null) return this.removeAttribute("aria-activedescendant");
    const element = this.#cells[cell];
    element.id = `cell-${cell}`;
    element.setAttribute("aria-selected", "true");
    this.setAttribute("aria-activedescendant", element.id);
    this.dispatchEvent(new CustomEvent("reveal", { bubbles: true, detail: element }));
  }
}
customElements.define("puzzle-grid", PuzzleGrid);

/** @param {string} role */
function withRole(role) {
  const element = document.createElement("div");
  element.setAttribute("role", role);
  return element;
}

/** @param {GridModel} model */
export function puzzleGrid(model) {
  const { width, height } = shapeOf(model.puzzle);
  return h("puzzle-grid", { model, "data-symbols": symbolSet(), vars: { cols: width, rows: height } });
}

export function focusGrid() {
  takeFocus(document.querySelector("puzzle-grid"));
}
