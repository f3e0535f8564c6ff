// The numbered messages of one round, answered or not. They are stored, since the server may forget its last moves in a
// crash and this page may be reloaded before it can send them.
import { randomId, recall, remember, roomKey } from "../site/storage.js";

/** @typedef {{type: "move", row: number, col: number, value: number | null} | {type: "check" | "hint"}} Action */

/** @type {string} */
export const device = recall("device") ?? randomId();
remember("device", device);

export class Backlog {
  /** @type {(Action & {seq: number})[]} */
  messages = [];
  #key;
  #roundId;
  /** The server's `seq` when this backlog began. */
  #since;
  #lastSeq;

  /** Takes up what is stored, as of the first `state` on a socket.
   * @param {string} code @param {string} roundId @param {Wire.You} you */
  constructor(code, roundId, you) {
    this.#key = roomKey("backlog", code);
    this.#roundId = roundId;
    this.#since = you.seq;
    const stored = recall(this.#key);
    // Another device's move from before this backlog began is what the backlog builds on.
    this.overtaken = you.device !== null && you.device !== device && you.seq > (stored?.since ?? 0);
    if (stored?.roundId === roundId && !this.overtaken) {
      this.messages = stored.messages;
      this.#since = stored.since;
    }
    this.#lastSeq = Math.max(you.seq, this.messages.at(-1)?.seq ?? 0);
    this.#store();
  }

  /** @param {Action} action */
  add(action) {
    this.messages.push({ ...action, seq: ++this.#lastSeq });
    this.#store();
  }

  /** @param {number} seq of a message that the server refused */
  remove(seq) {
    this.messages = this.messages.filter((message) => message.seq !== seq);
    this.#store();
  }

  /** @param {number} seq */
  above(seq) {
    return this.messages.filter((message) => message.seq > seq);
  }

  #store() {
    remember(this.#key, { roundId: this.#roundId, since: this.#since, messages: this.messages });
  }
}
