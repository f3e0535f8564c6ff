// The player's own run at a puzzle: always the server's last `state`, with the later messages of the backlog on top.
// A refused message leaves the backlog, and so the grid falls back into step by itself.
import { brokenCells, cellAt, flatten, positionOf } from "../grid/rules.js";
import { Backlog } from "./backlog.js";

const CHECK_MS = 10_000;
const MISTAKE_MS = 10_000;
const HINT_MS = 30_000;

/** @typedef {Extract<Wire.ServerMessage, {type: "checked" | "hinted"}>} Assist */

export class Run {
  /** @type {string[]} */
  grid = [];
  /** @type {Map<number, Wire.Rule>} */
  broken = new Map();
  /** The cells that a Check found wrong. @type {Set<number>} */
  wrong = new Set();
  checks = 0;
  hints = 0;
  mistakes = 0;
  /** @type {Map<number, Assist>} */
  #assists = new Map();
  #sentSeq;
  #answeredSeq;
  #send;
  #you;
  #youAt = 0;

  /**
   * One is made for each socket, so what the server lacks is sent before anything new.
   * @param {string} code @param {string} roundId @param {Wire.Puzzle} puzzle @param {Wire.You} you
   * @param {(message: Wire.ClientMessage) => void} send
   */
  constructor(code, roundId, puzzle, you, send) {
    this.roundId = roundId;
    this.puzzle = puzzle;
    this.givens = flatten(puzzle.grid);
    this.headStart = new Set(you.head_start.map((position) => cellAt(puzzle, position)));
    this.backlog = new Backlog(code, roundId, you);
    this.#you = you;
    this.#sentSeq = this.#answeredSeq = you.seq;
    this.#send = send;
  }

  /** @param {Wire.You} you @param {number} now @param {boolean} racing whether the server still takes moves */
  rebase(you, now, racing) {
    this.#you = you;
    this.#youAt = now;
    this.racing = racing;
    this.#answeredSeq = Math.max(this.#answeredSeq, you.seq);
    this.#flush();
  }

  /** @param {number} cell */
  isFixed(cell) {
    return this.givens[cell] !== "." || this.headStart.has(cell);
  }

  /** @param {number} cell @param {string} digit */
  move(cell, digit) {
    this.backlog.add({ type: "move", ...positionOf(this.puzzle, cell), value: digit === "." ? null : Number(digit) });
    this.#flush();
  }

  /** @param {"check" | "hint"} type */
  assist(type) {
    this.backlog.add({ type });
    this.#flush();
  }

  /** @param {Assist | {type: "moved", seq: number}} answer */
  answered(answer) {
    this.#answeredSeq = Math.max(this.#answeredSeq, answer.seq);
    if (answer.type === "moved") return;
    this.#assists.set(answer.seq, answer);
    this.#rebuild();
  }

  /** @param {number} seq */
  refused(seq) {
    this.backlog.remove(seq);
    this.#rebuild();
  }

  get awaitsAssist() {
    return this.backlog.above(this.#answeredSeq).some((message) => message.type !== "move");
  }

  get filled() {
    return this.grid.filter((digit, cell) => digit !== "." && this.givens[cell] === "." && !this.broken.has(cell))
      .length;
  }

  /** @param {number} now */
  clockMs(now) {
    const you = this.#you;
    const penalties =
      (this.checks - you.checks) * CHECK_MS +
      (this.mistakes - you.mistakes) * MISTAKE_MS +
      (this.hints - you.hints) * HINT_MS;
    return you.clock_ms + penalties + (you.paused ? 0 : now - this.#youAt);
  }

  /** The board that one more hint would take this run off. */
  get boardAtStake() {
    const board = this.hints === 0 ? "fastest" : this.hints === 3 ? "solved" : null;
    return board && this.#you.boards.includes(board) ? board : null;
  }

  #flush() {
    if (this.racing && !this.#you.paused) {
      for (const message of this.backlog.above(this.#sentSeq)) {
        this.#send({ ...message, round_id: this.roundId });
        this.#sentSeq = message.seq;
      }
    }
    this.#rebuild();
  }

  #rebuild() {
    const you = this.#you;
    const at = (/** @type {number[]} */ position) => cellAt(this.puzzle, position);
    this.grid = you.grid.length ? flatten(you.grid) : [...this.givens];
    this.wrong = new Set(you.wrong.map(at));
    ({ checks: this.checks, hints: this.hints, mistakes: this.mistakes } = you);
    for (const message of this.racing ? this.backlog.above(you.seq) : []) {
      const step = message.type === "move" ? message : this.#assists.get(message.seq);
      if (step?.type === "checked") {
        this.checks++;
        this.mistakes = step.mistakes;
        this.wrong = new Set(step.wrong.map(at));
      } else if (step) {
        if (step.type === "hinted") this.hints++;
        this.grid[at([step.row, step.col])] = String(step.value ?? ".");
        this.wrong.delete(at([step.row, step.col]));
      }
    }
    this.broken = brokenCells(this.puzzle, this.grid);
  }
}
