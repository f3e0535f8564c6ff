// A replay's place in time, and each player's grid and progress there.
import { cellAt, flatten } from "../grid/rules.js";
import { redraw } from "../view/screen.js";

const FRAME_MS = 50;

export class Timeline {
  atMs = 0;
  speed = 4;
  /** The player whose grid is shown large. @type {string | null} */
  enlarged = null;
  #timer = 0;
  #solution;
  /** @type {Map<string, Wire.ReplayMove[]>} */
  #moves;

  /** @param {Wire.Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.#solution = flatten(replay.solution);
    this.#moves = new Map(replay.players.map(({ id }) => [id, []]));
    for (const move of replay.moves) this.#moves.get(move.player)?.push(move);
  }

  get playing() {
    return this.#timer !== 0;
  }

  play() {
    const { duration_ms: end } = this.replay;
    if (this.atMs >= end) this.atMs = 0;
    let last = performance.now();
    this.#timer = setInterval(() => {
      const now = performance.now();
      this.atMs = Math.min(end, this.atMs + (now - last) * this.speed);
      last = now;
      if (this.atMs === end) this.pause();
      redraw();
    }, FRAME_MS);
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
  }

  /** The grid at `untilMs`, and the number of right digits after each move up to then.
   * @param {Wire.ReplayPlayer} player @param {number} untilMs */
  follow(player, untilMs) {
    const { puzzle } = this.replay;
    const grid = flatten(player.start);
    const isRight = (/** @type {number} */ cell) => Number(grid[cell] === this.#solution[cell]);
    let right = flatten(puzzle.grid).reduce((sum, given, cell) => sum + (given === "." ? isRight(cell) : 0), 0);
    const curve = [{ atMs: 0, right }];
    for (const move of this.#moves.get(player.id) ?? []) {
      if (move.elapsed_ms > untilMs) break;
      const cell = cellAt(puzzle, [move.row, move.col]);
      right -= isRight(cell);
      grid[cell] = String(move.value ?? ".");
      right += isRight(cell);
      curve.push({ atMs: move.elapsed_ms, right });
    }
    const wrong = new Set([...grid.keys()].filter((cell) => grid[cell] !== "." && !isRight(cell)));
    return { grid, wrong, right, curve };
  }
}
