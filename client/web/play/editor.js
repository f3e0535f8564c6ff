// What the player does to the grid: the selection, digits, pencil marks, undo and redo. All of it is stored on the
// device, so that a reload loses nothing.

import { cellAt, positionOf, shapeOf } from "../grid/rules.js";
import { symbol } from "../grid/symbols.js";
import { t } from "../site/language.js";
import { preferences } from "../site/preferences.js";
import { recall, remember, roomKey } from "../site/storage.js";
import { DOUBLE_TAP_MS } from "../view/double-tap.js";
import { announce } from "../view/notices.js";
import { redraw } from "../view/screen.js";
import { checkAdvice, hintAdvice } from "./advice.js";
import { setUnfinished, takeCarriedWork } from "./carry-on.js";
import { RedMarks } from "./red-marks.js";
import { sound } from "./sound.js";

/**
 * @import { Viewport } from "../grid/zoom-pane.js"
 * @import { Advice } from "./advice.js"
 * @import { Run, Assist } from "./run.js"
 * @typedef {{digit: string, pencil?: boolean}} Content
 * @typedef {{cell: number, from: Content, to: Content}} Edit
 * @typedef {{pencil: Record<number, string>, hints: Record<number, Wire.Step>, done: Edit[], undone: Edit[]}} Notes
 * @typedef {{selected: number | null, inPencil: boolean, held?: string | null, viewport?: Viewport}} ViewState
 */

const UNDO_DEPTH = 500;
/** @type {Record<string, string>} */
const NEXT_DIGIT = { ".": "0", 0: "1", 1: "." };

export class Editor {
  /** @type {Advice | null} */
  advice = null;
  /** A hint has only just come, so a request for another is taken for a double tap. */
  justHinted = false;
  /** While it is set, the next tap goes to it and edits nothing. @type {((cell: number) => void) | null} */
  pick = null;
  /** @type {(cell: number) => void} */
  onselect = () => {};
  redMarks = new RedMarks();
  /** The edit that further cycling of its cell extends. @type {Edit | null} */
  #cycle = null;
  #code;

  /** @param {string} code @param {Run} run */
  constructor(code, run) {
    this.#code = code;
    this.run = run;
    /** @type {Notes} */
    this.notes = { pencil: {}, hints: {}, done: [], undone: [], ...this.#stored("notes") };
    /** Stored apart from the notes, since it changes at every scroll. @type {ViewState} */
    this.view = { selected: null, inPencil: false, ...this.#stored("view") };
    this.continueWith(run);
    if (run.state.terms.origin === "carried_on") this.#addCarriedWork();
    this.#recallHint();
  }

  /** @param {Run} run the same round, on a new socket */
  continueWith(run) {
    this.run = run;
    if (run.backlog.outdated) Object.assign(this.notes, { done: [], undone: [] });
  }

  /** @param {Partial<ViewState>} change */
  setView(change) {
    this.#store("view", Object.assign(this.view, change));
  }

  /** The digit that taps and drags paint, if one is held. */
  get held() {
    return (preferences.input === "tap" && this.view.held) || null;
  }

  /** The digit's key on the pad. @param {string} digit */
  pressKey(digit) {
    if (preferences.input === "select") return this.enter(digit);
    this.setView({ held: this.held === digit ? null : digit });
    announce(this.held ? t("play.painting", { symbol: symbol(digit) }) : t("play.painting_off"));
  }

  /** @param {number} cell @param {boolean} other gives the digit that a tap would not */
  tap(cell, other) {
    if (this.pick) return this.pick(cell);
    if (cell !== this.view.selected) {
      this.select(cell);
      // Two who go for the same cell at once would otherwise cycle past the right digit.
      const onlySelects = (preferences.input === "select" && !other) || this.run.isTeammates(cell);
      if (onlySelects || this.run.isFixed(cell) || this.notes.hints[cell]) return;
    }
    const { held } = this;
    const shown = this.#shown(cell);
    if (other) this.enter((held ?? shown) === "1" ? "0" : "1");
    else if (held) this.enter(shown === held ? "." : held);
    else this.cycle();
  }

  /** A stroke leaves alone what is filled already. @param {number} cell */
  paint(cell) {
    if (!this.held || this.pick || this.run.grid[cell] !== "." || this.#shown(cell) !== "." || !this.run.racing) return;
    this.select(cell);
    this.enter(this.held);
  }

  /** @param {number} down @param {number} right */
  step(down, right) {
    if (this.view.selected === null) return this.select(0);
    const { puzzle } = this.run;
    const { width, height } = shapeOf(puzzle);
    const { row, col } = positionOf(puzzle, this.view.selected);
    const clamp = (/** @type {number} */ index, /** @type {number} */ length) =>
      Math.max(0, Math.min(length - 1, index));
    this.select(cellAt(puzzle, [clamp(row + down, height), clamp(col + right, width)]));
  }

  /** @param {string} digit "." erases */
  enter(digit) {
    this.#cycle = null;
    this.#edit(digit);
  }

  cycle() {
    const { selected } = this.view;
    if (selected === null) return this.enter(".");
    this.#cycle = this.#edit(NEXT_DIGIT[this.#shown(selected)]);
  }

  undo() {
    this.#restore(this.notes.done, this.notes.undone, "from");
  }

  redo() {
    this.#restore(this.notes.undone, this.notes.done, "to");
  }

  togglePencil() {
    this.setView({ inPencil: !this.view.inPencil });
    this.#cycle = null;
    announce(this.view.inPencil ? t("play.pencil_on") : t("play.pencil_off"));
  }

  /** @param {Assist | {type: "moved", seq: number}} answer */
  answered(answer) {
    this.run.answered(answer);
    if (answer.type === "checked") this.advise(checkAdvice(answer.wrong.length));
    if (answer.type === "hinted") this.#takeHint(answer);
    this.saveUnfinished();
  }

  /** @param {Extract<Wire.ServerMessage, {type: "team_moved"}>} move */
  teamMoved(move) {
    this.run.teamMoved(move);
    if (cellAt(this.run.puzzle, [move.row, move.col]) === this.view.selected) this.#cycle = null;
  }

  /** @param {Wire.Step} hint */
  #takeHint({ row, col, value, technique, because, text, reason }) {
    const cell = cellAt(this.run.puzzle, [row, col]);
    const { notes } = this;
    notes.hints[cell] = { row, col, value, technique, because, text, reason };
    // Undo must not take back a digit that was paid for.
    notes.done = notes.done.filter((edit) => edit.cell !== cell);
    notes.undone = [];
    delete notes.pencil[cell];
    this.#store("notes", notes);
    this.select(cell);
    this.justHinted = true;
    setTimeout(() => {
      this.justHinted = false;
      redraw();
    }, DOUBLE_TAP_MS);
  }

  /** @param {Advice} advice */
  advise(advice) {
    this.advice = advice;
    announce(advice.text);
  }

  /** Keeps up to date what "Carry on alone" needs, since the round may close while this page is offline or shut. */
  saveUnfinished() {
    const { roundId, state, solved, unansweredMoves: moves } = this.run;
    const { round: number, terms, starts_at: startsAt, now, you } = state;
    const round = { roundId, number, terms, startsAt: startsAt ?? now, moves, pencil: this.notes.pencil };
    // Someone who came after the round had closed has no grid.
    setUnfinished(this.#code, roundId, solved || !you.grid.length ? null : round);
  }

  /** @param {"notes" | "view"} part */
  #stored(part) {
    const stored = recall(roomKey(part, this.#code));
    return stored?.roundId === this.run.roundId && stored;
  }

  /** @param {"notes" | "view"} part @param {object} value */
  #store(part, value) {
    remember(roomKey(part, this.#code), { ...value, roundId: this.run.roundId });
  }

  #addCarriedWork() {
    const work = takeCarriedWork(this.#code);
    // A game that is under way already has them, or has moved past them.
    if (!work || this.run.state.you.seq > 0 || this.#stored("notes")) return;
    this.notes.pencil = work.pencil;
    this.#store("notes", this.notes);
    for (const { cell, digit } of work.moves) this.run.move(cell, digit);
  }

  /** @param {number} cell */
  select(cell) {
    this.setView({ selected: cell });
    this.onselect(cell);
    this.#cycle = null;
    this.#recallHint();
  }

  /** Shows the reason for the selected cell, if a hint filled it. @returns {boolean} whether one did */
  #recallHint() {
    const cell = this.view.selected ?? -1;
    const hint = this.notes.hints[cell];
    // Another device may have changed the cell since.
    if (!hint || this.run.grid[cell] !== String(hint.value)) return false;
    this.advise(hintAdvice(this.run.puzzle, hint));
    return true;
  }

  /** @param {number} cell @returns {Content} */
  #content(cell) {
    const [digit, mark] = [this.run.grid[cell], this.notes.pencil[cell]];
    return digit === "." && mark ? { digit: mark, pencil: true } : { digit };
  }

  /** What the cell holds in ink, or in pencil while that is on. @param {number} cell */
  #shown(cell) {
    const { digit, pencil } = this.#content(cell);
    return Boolean(pencil) === this.view.inPencil ? digit : ".";
  }

  /** @param {string} digit @returns {Edit | null} what undo would now take back */
  #edit(digit) {
    const { selected: cell, inPencil } = this.view;
    if (cell === null || this.run.isFixed(cell)) {
      this.advise({ text: cell === null ? t("play.select_first") : t("play.given") });
      return null;
    }
    // A hint's digit is right, so a change could only be a slip.
    if (this.#recallHint()) return null;
    const { done } = this.notes;
    const from = (this.#cycle && done.pop()?.from) || this.#content(cell);
    const to = inPencil && digit !== "." ? { digit, pencil: true } : { digit };
    const edit = from.digit === to.digit && from.pencil === to.pencil ? null : { cell, from, to };
    if (edit) {
      if (done.push(edit) > UNDO_DEPTH) done.shift();
      this.notes.undone = [];
    }
    this.#write(cell, to);
    return edit;
  }

  /** Moves the last edit from one stack to the other, and writes one end of it.
   * @param {Edit[]} source @param {Edit[]} destination @param {"from" | "to"} end */
  #restore(source, destination, end) {
    let edit = source.pop();
    while (edit && this.run.inTeam && !this.#stillHolds(edit.cell, edit[end === "from" ? "to" : "from"]))
      edit = source.pop();
    if (!edit) return;
    destination.push(edit);
    this.select(edit.cell);
    this.#write(edit.cell, edit[end]);
  }

  /** False once a teammate has changed the cell, whose move undo and redo must leave alone.
   * @param {number} cell @param {Content} content */
  #stillHolds(cell, { digit, pencil }) {
    return this.run.grid[cell] === (pencil ? "." : digit) && !this.run.isTeammates(cell);
  }

  /** @param {number} cell @param {Content} content */
  #write(cell, { digit, pencil }) {
    if (pencil) this.notes.pencil[cell] = digit;
    else delete this.notes.pencil[cell];
    const inked = pencil ? "." : digit;
    if (inked !== this.run.grid[cell]) this.run.move(cell, inked);
    this.#store("notes", this.notes);
    this.saveUnfinished();
    this.advice = null;
    this.justHinted = false;
    sound("move");
    announce(
      digit === "." ? t("play.emptied") : pencil ? t("play.pencilled", { symbol: symbol(digit) }) : symbol(digit),
    );
  }
}
