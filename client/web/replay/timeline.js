// A replay's place in time, and each racer's grid and progress there.
import { cellAt, flatten } from "../grid/rules.js";
import { t } from "../site/language.js";
import { redraw } from "../view/screen.js";

const FRAME_MS = 50;

/** A player alone, or a team under its first member's id. @typedef {Wire.ReplayPlayer & {members: Wire.ReplayPlayer[]}} Racer */

/** @param {Wire.Replay} replay @returns {Racer[]} */
function racersOf({ players, terms: { teams } }) {
  return players.flatMap((player) => {
    const { team } = player;
    const members = team ? players.filter((other) => other.team === team) : [];
    if (!team) return { ...player, members };
    if (members[0] !== player) return [];
    return {
      ...player,
      get name() {
        return t("team.name", { teams, team });
      },
      skeleton: `team ${team}`,
      kind: "person",
      members,
    };
  });
}

export class Timeline {
  atMs = 0;
  speed = 4;
  /** The player whose grid is shown large. @type {string | null} */
  enlarged = null;
  #timer = 0;
  #solution;
  /** By team, or else by player. @type {Map<string | number, Wire.ReplayMove[]>} */
  #moves;

  /** @param {Wire.Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.#solution = flatten(replay.solution);
    this.racers = racersOf(replay);
    this.#moves = new Map(this.racers.map(({ id, team }) => [team ?? id, []]));
    for (const move of replay.moves) this.#moves.get(move.team ?? move.player)?.push(move);
  }

  /** The racer that a player is, or is a member of. @param {string | null | undefined} id */
  racerOf(id) {
    return this.racers.find((racer) => racer.id === id || racer.members.some((member) => member.id === id));
  }

  /** The place that gives a racer its colour. @param {Racer} racer */
  laneOf(racer) {
    const alone = this.racers.filter(({ team }) => !team);
    return racer.team ? racer.team - 1 : (this.replay.terms.teams ?? 0) + alone.indexOf(racer);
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

  /** The grid at `untilMs`, and the moves up to then, and the number of right digits after each.
   * @param {Wire.ReplayPlayer} player @param {number} untilMs */
  follow(player, untilMs) {
    const { puzzle } = this.replay;
    const grid = flatten(player.start);
    const isRight = (/** @type {number} */ cell) => Number(grid[cell] === this.#solution[cell]);
    let right = flatten(puzzle.grid).reduce((sum, given, cell) => sum + (given === "." ? isRight(cell) : 0), 0);
    const curve = [{ atMs: 0, right }];
    const moves = this.#moves.get(player.team ?? player.id)?.filter((move) => move.elapsed_ms <= untilMs) ?? [];
    for (const move of moves) {
      const cell = cellAt(puzzle, [move.row, move.col]);
      right -= isRight(cell);
      grid[cell] = String(move.value ?? ".");
      right += isRight(cell);
      curve.push({ atMs: move.elapsed_ms, right });
    }
    const wrong = new Set([...grid.keys()].filter((cell) => grid[cell] !== "." && !isRight(cell)));
    return { grid, wrong, right, curve, moves };
  }
}
