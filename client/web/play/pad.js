// The controls beside the grid, and the selected cell's line counts above them.

import { linesOf, needs, positionOf } from "../grid/rules.js";
import { glyph, symbolSet } from "../grid/symbols.js";
import { ZoomPane } from "../grid/zoom-pane.js";
import { rich, t } from "../site/language.js";
import { preferences } from "../site/preferences.js";
import { button, icon, iconButton } from "../view/controls.js";
import { h } from "../view/dom.js";
import { canCheck, canHint, check, hint } from "./assists.js";

/** @param {Editor} editor @param {boolean} large whether the grid can be zoomed @param {View} teamTool */
export function pad(editor, large, teamTool) {
  return h(
    "div.pad",
    { inert: editor.run.paused, onmousedown: keepFocus, "data-symbols": symbolSet() },
    lineCounts(editor),
    keys(editor, large, teamTool),
  );
}

/** A click on the pad must not take the keyboard focus from the grid. @param {Event} event */
export const keepFocus = (event) => event.preventDefault();

/** @param {Editor} editor */
function lineCounts({ run, view: { selected } }) {
  if (run.paused) return h("div.counts");
  if (selected === null) return h("div.counts", h("p.muted", t(`play.first_${preferences.input}`)));
  const { row, col } = positionOf(run.puzzle, selected);
  const [rows, columns] = linesOf(run.puzzle);
  /** @param {{axis: string, number: number}} name @param {number[]} line */
  const counts = (name, line) => {
    const missing = needs(run.grid, line);
    const chip = (/** @type {number} */ digit) => h(digit ? "b.one" : "b.zero", glyph(digit));
    const excess = missing.findIndex((need) => need < 0);
    if (excess >= 0) {
      return h(
        "p",
        h("small.muted", t("play.line_has", name)),
        " ",
        h("span.need", rich("play.too_many", { count: -missing[excess], symbol: chip(excess) })),
      );
    }
    return h(
      "p",
      h("small.muted", t("play.line_needs", name)),
      missing.map((need, digit) => [" ", h("span.need", { class: !need && "met" }, `${need}×`, chip(digit))]),
    );
  };
  return h(
    "div.counts",
    counts({ axis: "row", number: row + 1 }, rows[row]),
    counts({ axis: "column", number: col + 1 }, columns[col]),
  );
}

/** @param {Editor} editor @param {boolean} large @param {View} teamTool */
function keys(editor, large, teamTool) {
  const { done, undone } = editor.notes;
  const { costs } = editor.run;
  /** @param {"undo" | "redo" | "erase" | "pencil"} name @param {string} label @param {() => unknown} act */
  const tool = (name, label, act, props = {}) => button([icon(name), h("small", label)], act, props);
  /** @param {string} label @param {string} cost @param {boolean} enabled @param {() => unknown} act */
  const assist = (label, cost, enabled, act) =>
    button([label, " ", h("small", cost)], act, { "aria-disabled": !enabled });
  /** @param {"plus" | "minus"} name @param {string} label @param {number} factor */
  const zoom = (name, label, factor) => iconButton(name, label, () => zoomBy(factor), { class: "square" });
  return [
    h(
      "div.keys",
      { class: editor.view.inPencil && "in-pencil" },
      tool("undo", t("play.undo"), () => editor.undo(), { "aria-disabled": !done.length }),
      ["0", "1"].map((digit) =>
        button(glyph(digit), () => editor.pressKey(digit), {
          class: `digit ${digit === "0" ? "zero" : "one"}`,
          "aria-pressed": preferences.input === "tap" ? editor.held === digit : null,
        }),
      ),
      tool("erase", t("play.erase"), () => editor.enter(".")),
    ),
    h(
      "div.tools",
      tool("redo", t("play.redo"), () => editor.redo(), { "aria-disabled": !undone.length }),
      costs && [
        assist(
          t("play.check"),
          t("play.check_cost", { seconds: costs.check_ms / 1000, mistake: costs.mistake_ms / 1000 }),
          canCheck(editor),
          () => check(editor),
        ),
        assist(t("play.hint"), t("play.hint_cost", { seconds: costs.hint_ms / 1000 }), canHint(editor), () =>
          hint(editor),
        ),
      ],
      tool("pencil", t("play.pencil"), () => editor.togglePencil(), { "aria-pressed": editor.view.inPencil }),
      teamTool,
      large && h("div.zoom", zoom("minus", t("play.zoom_out"), 1 / 1.4), zoom("plus", t("play.zoom_in"), 1.4)),
    ),
  ];
}

/** @param {number} factor */
function zoomBy(factor) {
  const pane = document.querySelector("zoom-pane");
  if (pane instanceof ZoomPane) pane.zoomBy(factor);
}
