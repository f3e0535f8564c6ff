// The player's attempt at a round. Its grid is always the server's last `state` with the backlog's later messages played
// on top, so dropping a refused message is all that it takes to agree with the server again. In a team, the others'
// moves go in between, in the server's order.
import { brokenCells, cellAt, flatten, positionOf } from "../grid/rules.js";
import { serverNow } from "../site/server-time.js";
import { Backlog } from "./backlog.js";
import { TeamMoves } from "./team-moves.js";

/**
 * @typedef {Extract<Wire.ServerMessage, {type: "checked" | "hinted"}>} Assist
 * @typedef {{joined: boolean, send: (message: Wire.ClientMessage) => void}} Connection
 * @typedef {Wire.State & {round_id: string, puzzle: Wire.Puzzle, terms: Wire.Terms, you: Wire.You}} RoundState
 */

export class Run {
  /** @type {string[]} */
  grid = [];
  /** @type {Map<number, Wire.Rule>} */
  broken = new Map();
  /** The cells that a Check found wrong. @type {Set<number>} */
  wrong = new Set();
  /** In a team: whose digit each filled cell holds. @type {Map<number, string>} */
  authors = new Map();
  checks = 0;
  hints = 0;
  mistakes = 0;
  #teamMoves;
  /** The grid when the last Check was answered. */
  #checkedGrid = "";
  #sentSeq;
  #answeredSeq;

  /** Each socket gets a new `Run`, which first sends again whatever the server lacks.
   * @param {string} code @param {RoundState} state @param {Connection} connection */
  constructor(code, state, connection) {
    const { round_id: roundId, puzzle, you } = state;
    this.state = state;
    this.connection = connection;
    this.roundId = roundId;
    this.puzzle = puzzle;
    this.givens = flatten(puzzle.grid);
    this.headStart = new Set(you.head_start.map((position) => cellAt(puzzle, position)));
    this.backlog = new Backlog(code, roundId, you);
    this.#teamMoves = new TeamMoves(code, state.now);
    this.#sentSeq = this.#answeredSeq = you.seq;
    this.#take(state);
  }

  /** @param {RoundState} state a later one of the same round */
  update(state) {
    this.#teamMoves.clear(state.now);
    this.#take(state);
  }

  /** @param {RoundState} state */
  #take(state) {
    this.state = state;
    this.racing = state.phase === "racing" && this.#status === "racing";
    this.#answeredSeq = Math.max(this.#answeredSeq, state.you.seq);
    this.#flush();
  }

  get #status() {
    return this.state.players.find((seat) => seat.id === this.state.you.id)?.status;
  }

  /** By the server's word. */
  get solved() {
    return this.#status === "finished";
  }

  /** Undefined where Check and Hint are off. */
  get costs() {
    return this.state.terms.assists ? this.state.costs : undefined;
  }

  get paused() {
    return this.state.you.paused;
  }

  /** @param {number} cell */
  isFixed(cell) {
    return this.givens[cell] !== "." || this.headStart.has(cell);
  }

  /** @param {number} cell @param {string} digit */
  move(cell, digit) {
    const value = digit === "." ? null : Number(digit);
    this.backlog.add({ type: "move", ...positionOf(this.puzzle, cell), value, at: Math.round(serverNow()) });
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
    this.backlog.keep(answer);
    this.#rebuild();
    if (answer.type === "checked") this.#checkedGrid = this.grid.join("");
  }

  /** @param {Extract<Wire.ServerMessage, {type: "team_moved"}>} move */
  teamMoved(move) {
    this.#teamMoves.add({ ...move, seq: this.#answeredSeq + 0.5 });
    this.#rebuild();
  }

  get inTeam() {
    return Boolean(this.state.you.filled_by);
  }

  /** @param {number} cell */
  isTeammates(cell) {
    return this.authors.has(cell) && this.authors.get(cell) !== this.state.you.id;
  }

  /** @param {number} seq */
  refused(seq) {
    // A move that came too late for the round is still wanted by "Carry on alone".
    if (!this.racing) return;
    this.backlog.remove(seq);
    this.#rebuild();
  }

  get awaitsAssist() {
    return this.backlog.above(this.#answeredSeq).some((message) => message.type !== "move");
  }

  get unchangedSinceCheck() {
    return this.backlog.messages.at(-1)?.type === "check" && (!this.inTeam || this.#checkedGrid === this.grid.join(""));
  }

  get unansweredMoves() {
    return this.backlog
      .above(this.#answeredSeq)
      .filter((message) => message.type === "move")
      .map(({ row, col, value }) => ({ cell: cellAt(this.puzzle, [row, col]), digit: String(value ?? ".") }));
  }

  get filled() {
    return this.grid.filter((digit, cell) => digit !== "." && this.givens[cell] === "." && !this.broken.has(cell))
      .length;
  }

  /** @param {number} now */
  clockMs(now) {
    const { you, costs } = this.state;
    const penalties = costs
      ? (this.checks - you.checks) * costs.check_ms +
        (this.mistakes - you.mistakes) * costs.mistake_ms +
        (this.hints - you.hints) * costs.hint_ms
      : 0;
    return you.clock_ms + penalties + (you.paused ? 0 : now - this.state.now);
  }

  /** The board that one more hint would take this run off. */
  get boardAtStake() {
    const { you, costs } = this.state;
    /** @type {Partial<Record<Wire.BoardName, number>>} */
    const allowed = { fastest: costs?.hints_on_fastest, solved: costs?.hints_on_solved };
    return you.boards.find((board) => allowed[board] === this.hints);
  }

  #flush() {
    if (this.racing && !this.paused) {
      for (const message of this.backlog.above(this.#sentSeq)) {
        this.connection.send({ ...message, round_id: this.roundId });
        this.#sentSeq = message.seq;
      }
    }
    this.#rebuild();
  }

  #rebuild() {
    const { you } = this.state;
    const at = (/** @type {number[]} */ position) => cellAt(this.puzzle, position);
    this.grid = you.grid.length ? flatten(you.grid) : [...this.givens];
    this.wrong = new Set(you.wrong.map(at));
    ({ checks: this.checks, hints: this.hints, mistakes: this.mistakes } = you);
    const filledBy = Object.entries(you.filled_by ?? {});
    this.authors = new Map(filledBy.flatMap(([author, cells]) => cells.map((position) => [at(position), author])));
    const own = this.racing ? this.backlog.above(you.seq) : [];
    for (const message of [...own, ...this.#teamMoves.moves].sort((a, b) => a.seq - b.seq)) {
      const step = "row" in message ? message : this.backlog.answers[message.seq];
      if (step?.type === "checked") {
        this.checks++;
        this.mistakes = step.mistakes;
        this.wrong = new Set(step.wrong.map(at));
      } else if (step) {
        if (step.type === "hinted") this.hints++;
        const cell = at([step.row, step.col]);
        if (this.grid[cell] !== String(step.value)) this.wrong.delete(cell);
        this.grid[cell] = String(step.value ?? ".");
        if (step.value === null) this.authors.delete(cell);
        else if (this.inTeam) this.authors.set(cell, "player" in step ? step.player : you.id);
      }
    }
    this.broken = brokenCells(this.puzzle, this.grid);
  }
}
