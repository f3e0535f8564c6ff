// A room's WebSocket. It joins, notices a dead connection, and reconnects unless the server closed it for good.

import { Refused, unreachable, worded } from "../../site/api.js";
import { confirmIdentity, identity } from "../../site/identity.js";
import { t } from "../../site/language.js";
import { setServerNow } from "../../site/server-time.js";
import { onStored, randomId, recall, remember, roomKey } from "../../site/storage.js";
import { toast } from "../../view/notices.js";
import { redraw } from "../../view/screen.js";
import { Baseline } from "./changes.js";

const PING_EVERY_MS = 3000;
const SILENCE_MS = 8000;
const LONGEST_RETRY_MS = 3000;
const MAX_MESSAGE_BYTES = 16 * 1024;
export const CLOSE = { refused: 4000, seatTaken: 4001, kicked: 4002, left: 4003 };

/** @typedef {{sentAt: number, settle?: (refusal?: Refused | Promise<Refused>) => void, refusal?: Promise<Refused>}} Ping */

export class RoomSocket {
  /** The server has answered `join` on the socket that is open now. */
  joined = false;
  /** One of `CLOSE`, once the socket has closed for good. @type {number | null} */
  closeCode = null;
  /** Why the server last refused this page, or turned it out. @type {Refused | null} */
  refusal = null;
  /** Whether the server answered plain HTTP before the last attempt to reconnect. */
  serverAnswers = true;
  /** Disconnect while the page is hidden, so that a clock which stops for an absent player does stop. */
  closesWhenHidden = false;
  /** @type {WebSocket | null} */
  #socket = null;
  /** The unanswered ones, oldest first. @type {Ping[]} */
  #pings = [];
  #heardAt = 0;
  #failures = 0;
  #retry = 0;
  #resume = false;
  #tab = randomId();
  #code;
  #join;
  #receive;

  /** @param {string} code @param {Pick<Wire.Join, "role" | "device">} join
   * @param {(message: Wire.ServerMessage, first: boolean) => void} receive `first` marks a socket's first `state` */
  constructor(code, join, receive) {
    this.#code = code;
    this.#join = join;
    this.#receive = receive;
    setInterval(() => this.#checkAlive(), PING_EVERY_MS);
    addEventListener("online", () => this.#reconnect());
    addEventListener("offline", () => this.#ping());
    addEventListener("pagehide", () => this.#drop());
    document.addEventListener("visibilitychange", () => {
      this.#ping();
      if (!document.hidden) this.#reconnect();
      else if (this.closesWhenHidden) this.#drop();
    });
    onStored(roomKey("tab", code), () => this.#yieldToLaterTab());
  }

  get keepsFailing() {
    return this.#failures > 1;
  }

  /** Joins because the person asked to, which takes the seat from any other tab or device. */
  enter() {
    this.closeCode = null;
    this.#resume = false;
    if (this.#join.role === "player") remember(roomKey("tab", this.#code), this.#tab);
    this.#open();
  }

  /** Does nothing while there is no connection. @param {Wire.ClientMessage} message */
  send(message) {
    if (this.joined) this.#socket?.send(JSON.stringify(message));
  }

  /** Sends a message and then a ping. The server answers in order, so an error before the pong is about this message.
   * @param {Wire.ClientMessage} message @returns {Promise<void>} rejects if it is refused */
  async ask(message) {
    if (!this.joined) throw unreachable();
    if (new Blob([JSON.stringify(message)]).size > MAX_MESSAGE_BYTES) {
      throw new Refused("too_large", t("error.too_large"));
    }
    this.send(message);
    return new Promise((done, fail) => this.#ping(async (refusal) => (refusal ? fail(await refusal) : done())));
  }

  get #wantsSocket() {
    return !this.#socket && !this.closeCode && !(this.closesWhenHidden && document.hidden);
  }

  /** Tabs share one device id and one storage, so only the latest may play, with or without a server. */
  #yieldToLaterTab() {
    const latest = this.#join.role === "player" && recall(roomKey("tab", this.#code));
    if (latest && latest !== this.#tab && !this.closeCode) this.#closed(CLOSE.seatTaken);
  }

  /** Firefox holds back each handshake after a failed one, by up to a minute. So none is tried until HTTP answers. */
  async #reconnect() {
    if (!this.#wantsSocket) return;
    const probe = await fetch("healthz", { cache: "no-store", signal: AbortSignal.timeout(SILENCE_MS) }).catch(
      () => null,
    );
    if (!this.#wantsSocket) return;
    // A proxy answers 5xx for a server that is down, and may keep this route to itself with a 4xx.
    this.serverAnswers = probe !== null && probe.status < 500;
    if (this.serverAnswers) this.#open();
    else this.#retryLater();
  }

  #retryLater() {
    const waitMs = Math.min(LONGEST_RETRY_MS, 200 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.#reconnect(), waitMs);
    redraw();
  }

  #open() {
    this.#yieldToLaterTab();
    if (!this.#wantsSocket) return;
    const socket = new WebSocket(new URL(`ws/${this.#code}`, document.baseURI).href.replace(/^http/, "ws"));
    const join = {
      type: "join",
      protocol: 1,
      changes: true,
      ...this.#join,
      token: identity?.token,
      resume: this.#resume,
    };
    const baseline = new Baseline();
    this.#socket = socket;
    this.#heardAt = Date.now();
    socket.onopen = () => socket.send(JSON.stringify(join));
    socket.onmessage = (event) => this.#handle(baseline.expand(JSON.parse(event.data)));
    socket.onclose = (event) =>
      event.code === CLOSE.refused && this.refusal?.code === "unauthorized" && join.token
        ? this.#tokenRefused()
        : this.#closed(event.code);
  }

  /** A store that is failing over can miss a good token, so one refusal is not believed. */
  async #tokenRefused() {
    const known = await confirmIdentity();
    // A spectator needs no token, and one who has a good token was refused for another reason.
    const worthRetrying = this.#join.role === "player" ? known : !known;
    this.#closed(worthRetrying ? 0 : CLOSE.refused);
  }

  /** @param {Wire.ServerMessage} message */
  #handle(message) {
    this.#heardAt = Date.now();
    // This comes on every pong too, which keeps current whatever a screen derives from the time.
    redraw();
    if (message.type === "pong") {
      const ping = this.#pings.shift();
      if (ping && !ping.settle) setServerNow(message.now, Date.now() - ping.sentAt);
      return ping?.settle?.(ping.refusal);
    }
    if (message.type === "error") this.#handleError(message);
    const first = message.type === "state" && !this.joined;
    if (first) {
      this.joined = this.#resume = true;
      this.#failures = 0;
      this.refusal = null;
      this.#ping();
    }
    this.#receive(message, first);
  }

  /** @param {Extract<Wire.ServerMessage, {type: "error"}>} error */
  #handleError(error) {
    const { code, seq } = error;
    const refusal = worded(error);
    const [ping] = this.#pings;
    // After `join`, `room_locked` comes only just before spectators are turned out.
    if (!this.joined || code === "room_locked") this.#keepRefusal(code, refusal);
    else if (seq == null && ping?.settle) ping.refusal = refusal;
    // A move that crossed with the end of the round needs no message.
    else if (seq == null || code !== "wrong_phase") refusal.then(({ message }) => toast(message, "alert"));
  }

  /** Its code is needed at once, and its words may still be loading.
   * @param {Wire.ErrorCode} code @param {Promise<Refused>} refusal */
  async #keepRefusal(code, refusal) {
    const kept = new Refused(code, this.refusal?.code === code ? this.refusal.message : "");
    this.refusal = kept;
    const withWords = await refusal;
    if (this.refusal === kept) this.refusal = withWords;
    redraw();
  }

  /** @param {Ping["settle"]} [settle] */
  #ping(settle) {
    if (!this.joined) return;
    const sentAt = Date.now();
    this.#pings.push({ sentAt, settle });
    this.send({ type: "ping", at: sentAt });
  }

  #checkAlive() {
    if (!this.#socket || document.hidden) return;
    const waitingSince = this.joined ? this.#pings[0]?.sentAt : this.#heardAt;
    if (waitingSince && Date.now() - Math.max(waitingSince, this.#heardAt) > SILENCE_MS) this.#closed(0);
    else this.#ping();
  }

  /** @param {number} code */
  #closed(code) {
    // The answer to `leave` is the close itself.
    if (code === CLOSE.left) for (const ping of this.#pings.splice(0)) ping.settle?.();
    this.#drop();
    if (code >= 4000 && code < 4100) this.closeCode = code;
    else this.#retryLater();
  }

  #drop() {
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.joined = false;
    for (const ping of this.#pings.splice(0)) ping.settle?.(unreachable());
    redraw();
  }
}
