// The screen on which a round is played. All that is above the grid has a fixed height, so the grid never moves.
import { puzzleGrid } from "../grid/puzzle-grid.js";
import { BREACHES, linesOf, needs, positionOf, shapeOf } from "../grid/rules.js";
import { ZoomPane } from "../grid/zoom-pane.js";
import { lanes, roundFacts, timeLeft, track } from "../room/lanes.js";
import { preferences, symbol } from "../site/preferences.js";
import { button, icon, iconButton, primary } from "../view/controls.js";
import { h } from "../view/dom.js";
import { clock, puzzleName } from "../view/format.js";
import { liveClock } from "../view/live-clock.js";
import { redraw } from "../view/screen.js";
import { canAssist, canPause, check, focusGrid, hint, togglePause } from "./commands.js";

const LARGEST_UNZOOMED = 14;

/** @param {Room} room @param {Editor} editor @param {View} menuButton */
export function playView(room, editor, menuButton) {
  const { state } = room;
  const { run } = editor;
  const { width, height } = shapeOf(run.puzzle);
  const paused = Boolean(state.you?.paused);
  const large = Math.max(width, height) > LARGEST_UNZOOMED;
  const company = state.mode === "race" || state.mode === "tournament" || state.players.length > 1;
  const broken = preferences.errorMarks ? editor.redMarks.settled(run.broken) : undefined;
  const bar = h(
    "div.bar",
    h(
      "div",
      h("h1", state.mode === "daily" ? "Daily" : state.terms && puzzleName(state.terms)),
      h("small", timeLeft(room)),
    ),
    h(
      "div.clock",
      liveClock((now) => clock(run.clockMs(now))),
    ),
    h("div.row", canPause(room) && !paused && iconButton("pause", "Pause", () => togglePause(room)), menuButton),
  );
  return h(
    "main.play",
    {
      key: run.roundId,
      class: company && "company",
      vars: { cols: width, rows: height },
      onmount: () => scrollTo(0, 0),
    },
    bar,
    company && track(room),
    h("div.stage", { class: large && "large" }, paused ? pausedView(room) : gridView(editor, broken, large)),
    h(
      "div.side",
      h("div.pad", { inert: paused, onmousedown: keepFocus }, lineCounts(editor, paused), pad(room, editor, large)),
      h("p.advice", !paused && (editor.advice?.text ?? remark(room, editor, broken))),
      company && [roundFacts(room), lanes(room)],
    ),
  );
}

/** A click on the pad leaves the keyboard on the grid. @param {Event} event */
const keepFocus = (event) => event.preventDefault();

/** @param {Editor} editor @param {Map<number, Wire.Rule> | undefined} broken @param {boolean} large */
function gridView(editor, broken, large) {
  const { puzzle, grid, headStart, wrong } = editor.run;
  const view = puzzleGrid({
    ...{ puzzle, grid, headStart, wrong, broken, label: "Your grid" },
    ...{
      selected: editor.selected,
      pencil: editor.notes.pencil,
      lit: editor.advice?.lit,
      target: editor.advice?.target,
    },
    tap(cell) {
      editor.tap(cell);
      redraw();
    },
  });
  return h(large ? "zoom-pane" : "div", { key: "grid", onmount: focusGrid }, view);
}

/** @param {Room} room */
function pausedView(room) {
  const counted = room.state.you?.boards.includes("fastest") && " The fastest board counts pauses in.";
  const resume = primary("Resume", () => togglePause(room), { onmount: (/** @type {HTMLElement} */ it) => it.focus() });
  return h("div.paused.centred.stack", h("h2", "Paused"), h("p.muted", "Your clock has stopped.", counted), resume);
}

/** @param {Editor} editor @param {boolean} paused */
function lineCounts({ run, selected }, paused) {
  if (paused) return h("div.counts");
  if (selected === null) return h("div.counts", h("p.muted", "Select a cell. Tap it again to fill it."));
  const { row, col } = positionOf(run.puzzle, selected);
  const [rows, columns] = linesOf(run.puzzle);
  /** @param {string} name @param {number[]} line */
  const counts = (name, line) => {
    const missing = needs(run.grid, line);
    const chip = (/** @type {number} */ digit) => h(digit ? "b.one" : "b.zero", symbol(digit));
    const excess = missing.findIndex((need) => need < 0);
    if (excess >= 0) {
      return h(
        "p",
        h("small.muted", `${name} has`),
        " ",
        h("span.need", `${-missing[excess]}×`, chip(excess), " too many"),
      );
    }
    return h(
      "p",
      h("small.muted", `${name} needs`),
      missing.map((need, digit) => [" ", h("span.need", { class: !need && "met" }, `${need}×`, chip(digit))]),
    );
  };
  return h("div.counts", counts(`Row ${row + 1}`, rows[row]), counts(`Column ${col + 1}`, columns[col]));
}

/** @param {Room} room @param {Editor} editor @param {boolean} large */
function pad(room, editor, large) {
  const { done, undone } = editor.notes;
  /** @param {"undo" | "redo" | "erase" | "pencil"} name @param {string} label @param {() => unknown} act */
  const tool = (name, label, act, props = {}) => button([icon(name), h("small", label)], act, props);
  /** @param {string} label @param {string} cost @param {() => unknown} act */
  const assist = (label, cost, act) =>
    button([label, " ", h("small", cost)], act, { "aria-disabled": !canAssist(room) });
  /** @param {"plus" | "minus"} name @param {string} label @param {number} factor */
  const zoom = (name, label, factor) => iconButton(name, label, () => zoomBy(factor), { class: "square" });
  return [
    h(
      "div.keys",
      { class: editor.inPencil && "in-pencil" },
      tool("undo", "Undo", () => editor.undo(), { "aria-disabled": !done.length }),
      ["0", "1"].map((digit) =>
        button(symbol(digit), () => editor.enter(digit), { class: `digit ${digit === "0" ? "zero" : "one"}` }),
      ),
      tool("erase", "Erase", () => editor.enter(".")),
    ),
    h(
      "div.tools",
      tool("redo", "Redo", () => editor.redo(), { "aria-disabled": !undone.length }),
      room.state.terms?.assists && [
        assist("Check", "+10 s, +10 a mistake", () => check(room)),
        assist("Hint", "+30 s", () => hint(room)),
      ],
      tool("pencil", "Pencil", () => editor.togglePencil(), { "aria-pressed": editor.inPencil }),
      large && h("div.zoom", zoom("minus", "Zoom out", 1 / 1.4), zoom("plus", "Zoom in", 1.4)),
    ),
  ];
}

/** @param {number} factor */
function zoomBy(factor) {
  const pane = document.querySelector("zoom-pane");
  if (pane instanceof ZoomPane) pane.zoomBy(factor);
}

/** @param {Room} room @param {Editor} editor @param {Map<number, Wire.Rule> | undefined} shown */
function remark(room, { run, selected, notes }, shown) {
  const rule = shown?.get(selected ?? -1) ?? shown?.values().next().value;
  if (rule) return `Rule broken: ${BREACHES[rule]}.`;
  if (!run.grid.includes(".")) {
    if (run.broken.size) return !shown && "The grid is full, but a rule is broken somewhere.";
    return !room.socket.joined && "Solved. It is sent as soon as you are back online.";
  }
  if (notes.done.length) return null;
  const third = run.puzzle.unique_lines ? " No two rows or columns alike." : "";
  const signs = run.puzzle.signs.length ? " = joins two alike, × two that differ." : "";
  const odd = run.puzzle.grid.length % 2 ? `One more ${symbol(1)} than ${symbol(0)}` : "As many of each";
  return h("span.muted", `Never three alike side by side. ${odd} in every line.${third}${signs}`);
}
