// The teammates' moves since the last `state`. They are stored, so that a reload with no signal still shows them.
import { recall, remember, roomKey } from "../site/storage.js";

/** `seq` sorts it among the player's own messages: after those that had been answered when it came.
 * @typedef {Extract<Wire.ServerMessage, {type: "team_moved"}> & {seq: number}} TeamMove */

export class TeamMoves {
  /** @type {TeamMove[]} */
  moves = [];
  #key;
  #since;

  /** @param {string} code @param {number} since the `now` of the `state` that they follow */
  constructor(code, since) {
    this.#key = roomKey("team-moves", code);
    this.#since = since;
    const stored = recall(this.#key);
    if (stored?.since === since) this.moves = stored.moves;
  }

  /** @param {number} since the `now` of a later `state`, which holds all the moves so far */
  clear(since) {
    this.#since = since;
    if (this.moves.splice(0).length) remember(this.#key, null);
  }

  /** @param {TeamMove} move */
  add(move) {
    this.moves.push(move);
    remember(this.#key, { since: this.#since, moves: this.moves });
  }
}
