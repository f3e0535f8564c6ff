// A short playable tutorial: the three rules, then the techniques from the easiest up.

import { focusGrid, puzzleGrid } from "../grid/puzzle-grid.js";
import { flatten } from "../grid/rules.js";
import { glyph, symbolFacts, symbolSet } from "../grid/symbols.js";
import { gridAction } from "../play/keys.js";
import { t } from "../site/language.js";
import { openSolo } from "../site/open-room.js";
import { button, primary } from "../view/controls.js";
import { h } from "../view/dom.js";
import { card, frame, heading } from "../view/frame.js";
import { nameField } from "../view/name-field.js";
import { attempt, redraw, show } from "../view/screen.js";
import { LESSONS } from "./lessons.js";

/** One lesson in play. Only its marked cells can be selected. */
class Exercise {
  /** @param {number} index */
  constructor(index) {
    const { rows, signs = [] } = LESSONS[index];
    this.index = index;
    this.puzzle = { grid: rows.map((row) => row.replace(/[oi]/g, ".")), unique_lines: true, signs };
    this.grid = flatten(this.puzzle.grid);
    this.answers = new Map(
      flatten(rows).flatMap((mark, cell) => ("oi".includes(mark) ? [[cell, mark === "o" ? "0" : "1"]] : [])),
    );
    this.cells = [...this.answers.keys()];
    this.selected = this.cells[0];
  }

  get open() {
    return this.cells.filter((cell) => this.grid[cell] !== this.answers.get(cell));
  }

  /** @param {number} cell @param {boolean} other */
  tap(cell, other) {
    if (!this.answers.has(cell)) return;
    this.selected = cell;
    if (other) this.enter("1");
    else this.cycle();
    redraw();
  }

  /** @param {number} down @param {number} right */
  step(down, right) {
    this.selected = this.cells[this.cells.indexOf(this.selected) + Math.sign(down + right)] ?? this.selected;
  }

  /** @param {string} digit */
  enter(digit) {
    this.grid[this.selected] = digit;
    if (!this.open.includes(this.selected)) this.selected = this.open[0] ?? this.selected;
  }

  cycle() {
    this.enter(this.grid[this.selected] === "0" ? "1" : "0");
  }
}

export async function open() {
  const state = { exercise: new Exercise(0) };
  const turnTo = (/** @type {number} */ index) => {
    state.exercise = new Exercise(index);
    focusGrid();
  };
  addEventListener("keydown", (event) => {
    const action = !(event.target instanceof HTMLInputElement) && gridAction(event, state.exercise);
    if (!action) return;
    event.preventDefault();
    attempt(action());
  });
  show(() => frame(lessonView(state.exercise, turnTo)));
}

/** @param {Exercise} exercise @param {(index: number) => void} turnTo */
function lessonView(exercise, turnTo) {
  const { index, puzzle, grid, selected, open } = exercise;
  const say = (/** @type {"title" | "text" | "nudge"} */ part) =>
    t(`lesson.${LESSONS[index].name}.${part}`, symbolFacts());
  const title = say("title");
  const wrong = new Set(open.filter((cell) => grid[cell] !== "."));
  const last = index === LESSONS.length - 1;
  const verdict = wrong.size ? say("nudge") : open.length ? t("learn.tap") : t("learn.done");
  return [
    heading(title, t("learn.lesson", { number: index + 1, total: LESSONS.length })),
    card(
      null,
      h("p", say("text")),
      h(
        "div.lesson",
        puzzleGrid({
          puzzle,
          grid,
          selected,
          wrong,
          lit: new Set(open),
          label: title,
          tap: (cell, other) => exercise.tap(cell, other),
        }),
      ),
      h(
        "div.keys.pair",
        { "data-symbols": symbolSet() },
        ["zero", "one"].map((name, digit) =>
          button(glyph(digit), () => exercise.enter(String(digit)), { class: `digit ${name}` }),
        ),
      ),
      h("p.advice", { role: "status" }, verdict),
    ),
    last && nameField(),
    h(
      "div.row.even",
      index > 0 && button(t("learn.back"), () => turnTo(index - 1)),
      last
        ? primary(t("learn.play"), () => openSolo({ width: 6 }))
        : button(open.length ? t("learn.skip") : t("learn.next"), () => turnTo(index + 1), {
            class: !open.length && "primary",
          }),
    ),
  ];
}
