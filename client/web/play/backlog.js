// Every move, Check and hint of one round, numbered and stored on the device. Answered ones are kept too, since a server
// that crashes forgets its last moves.
import { randomId, recall, remember, roomKey } from "../site/storage.js";

/** @import { Assist } from "./run.js" */
/** @typedef {{type: "move", row: number, col: number, value: number | null, at: number} | {type: "check" | "hint"}} Action */

/** @type {string} */
export const device = recall("device") ?? randomId();
remember("device", device);

export class Backlog {
  /** @type {(Action & {seq: number})[]} */
  messages = [];
  /** By `seq`. After a reload with no signal, only these know what a hint filled.
   * @type {Record<number, Assist | undefined>} */
  answers = {};
  #key;
  #roundId;
  /** The server's `seq` when this backlog began. */
  #since;
  #lastSeq;

  /** Loads the stored backlog. `you` is from the first `state` on a socket.
   * @param {string} code @param {string} roundId @param {Wire.You} you */
  constructor(code, roundId, you) {
    this.#key = roomKey("backlog", code);
    this.#roundId = roundId;
    this.#since = you.seq;
    const stored = recall(this.#key);
    // If another device has moved since this backlog began, its unsent moves were made on an outdated grid.
    this.outdated = you.device !== null && you.device !== device && you.seq > (stored?.since ?? 0);
    if (stored?.roundId === roundId && !this.outdated) {
      this.messages = stored.messages;
      this.answers = stored.answers ?? {};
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

  /** @param {Assist} answer */
  keep(answer) {
    this.answers[answer.seq] = answer;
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
    const { messages, answers } = this;
    remember(this.#key, { roundId: this.#roundId, since: this.#since, messages, answers });
  }
}
