// What the player does to the grid: the selection, digits, pencil marks, undo and redo.
import { cellAt, positionOf, shapeOf } from "../grid/rules.js";
import { symbol } from "../site/preferences.js";
import { recall, remember, roomKey } from "../site/storage.js";
import { count } from "../view/format.js";
import { announce } from "../view/notices.js";
import { RedMarks } from "./red-marks.js";
import { sound } from "./sound.js";

/**
 * @import { Run, Assist } from "./run.js"
 * @typedef {{digit: string, pencil?: boolean}} Content
 * @typedef {{cell: number, from: Content, to: Content}} Edit
 */

const UNDO_DEPTH = 500;
/** @type {Record<string, string>} */
const NEXT_DIGIT = { ".": "0", 0: "1", 1: "." };

export class Editor {
  /** @type {number | null} */
  selected = null;
  inPencil = false;
  /** What the last Check or hint said. @type {{text: string, target?: number, lit?: Set<number>} | null} */
  advice = null;
  redMarks = new RedMarks();
  /** The edit that further cycling of its cell extends. @type {Edit | null} */
  #cycle = null;
  #key;

  /** @param {string} code @param {Run} run */
  constructor(code, run) {
    this.run = run;
    this.#key = roomKey("notes", code);
    const stored = recall(this.#key);
    /** @type {{roundId: string, pencil: Record<number, string>, done: Edit[], undone: Edit[]}} */
    this.notes = stored?.roundId === run.roundId ? stored : { roundId: run.roundId, pencil: {}, done: [], undone: [] };
    this.continueWith(run);
  }

  /** @param {Run} run the same round, on a new socket */
  continueWith(run) {
    this.run = run;
    if (run.backlog.overtaken) Object.assign(this.notes, { done: [], undone: [] });
  }

  /** @param {number} cell */
  tap(cell) {
    if (cell === this.selected) this.cycle();
    else this.#select(cell);
  }

  /** @param {number} down @param {number} right */
  step(down, right) {
    if (this.selected === null) return this.#select(0);
    const { puzzle } = this.run;
    const { width, height } = shapeOf(puzzle);
    const { row, col } = positionOf(puzzle, this.selected);
    const within = (/** @type {number} */ index, /** @type {number} */ length) =>
      Math.max(0, Math.min(length - 1, index));
    this.#select(cellAt(puzzle, [within(row + down, height), within(col + right, width)]));
  }

  /** @param {string} digit "." erases */
  enter(digit) {
    this.#cycle = null;
    this.#edit(digit);
  }

  cycle() {
    if (this.selected === null) return this.enter(".");
    const held = this.#content(this.selected);
    const next = NEXT_DIGIT[Boolean(held.pencil) === this.inPencil ? held.digit : "."];
    this.#cycle = this.#edit(next);
  }

  undo() {
    this.#travel(this.notes.done, this.notes.undone, "from");
  }

  redo() {
    this.#travel(this.notes.undone, this.notes.done, "to");
  }

  togglePencil() {
    this.inPencil = !this.inPencil;
    this.#cycle = null;
    announce(this.inPencil ? "Pencil on" : "Pencil off");
  }

  /** @param {Assist} assist */
  advise(assist) {
    if (assist.type === "checked") {
      const { length } = assist.wrong;
      this.advice = { text: length ? `${count(length, "wrong digit")}, struck through.` : "No mistakes so far." };
    } else {
      const at = (/** @type {number[]} */ position) => cellAt(this.run.puzzle, position);
      const target = at([assist.row, assist.col]);
      const technique = assist.technique.replace("_", " ");
      const key = symbol(0) === "0" ? "" : ` (0 is ${symbol(0)}, 1 is ${symbol(1)}.)`;
      this.advice = { text: `Hint, ${technique}: ${assist.text}${key}`, target, lit: new Set(assist.because.map(at)) };
      this.#select(target);
      // Undo must not take back what was paid for.
      this.notes.done = this.notes.done.filter((edit) => edit.cell !== target);
      this.notes.undone = [];
      delete this.notes.pencil[target];
      remember(this.#key, this.notes);
    }
    announce(this.advice.text);
  }

  /** @param {number} cell */
  #select(cell) {
    this.selected = cell;
    this.#cycle = null;
  }

  /** @param {number} cell @returns {Content} */
  #content(cell) {
    const [digit, mark] = [this.run.grid[cell], this.notes.pencil[cell]];
    return digit === "." && mark ? { digit: mark, pencil: true } : { digit };
  }

  /** @param {string} digit @returns {Edit | null} what undo would now take back */
  #edit(digit) {
    const cell = this.selected;
    if (cell === null || this.run.isFixed(cell)) {
      this.advice = { text: cell === null ? "Select a cell first." : "That cell is given, and cannot be changed." };
      announce(this.advice.text);
      return null;
    }
    const { done } = this.notes;
    const from = (this.#cycle && done.pop()?.from) || this.#content(cell);
    const to = this.inPencil && digit !== "." ? { digit, pencil: true } : { digit };
    const edit = from.digit === to.digit && from.pencil === to.pencil ? null : { cell, from, to };
    if (edit) {
      if (done.push(edit) > UNDO_DEPTH) done.shift();
      this.notes.undone = [];
    }
    this.#write(cell, to);
    return edit;
  }

  /** @param {Edit[]} source @param {Edit[]} destination @param {"from" | "to"} end */
  #travel(source, destination, end) {
    const edit = source.pop();
    if (!edit) return;
    destination.push(edit);
    this.#select(edit.cell);
    this.#write(edit.cell, edit[end]);
  }

  /** @param {number} cell @param {Content} content */
  #write(cell, { digit, pencil }) {
    if (pencil) this.notes.pencil[cell] = digit;
    else delete this.notes.pencil[cell];
    const inked = pencil ? "." : digit;
    if (inked !== this.run.grid[cell]) this.run.move(cell, inked);
    remember(this.#key, this.notes);
    this.advice = null;
    sound("move");
    announce(digit === "." ? "Empty" : symbol(digit) + (pencil ? " in pencil" : ""));
  }
}
