// A clock that ticks by itself on the server's time, so that the page need not be drawn again each second.
import { t } from "../site/language.js";
import { serverNow } from "../site/server-time.js";
import { h } from "./dom.js";
import { clock } from "./format.js";

export const DAY_MS = 86_400_000;

class LiveClock extends HTMLElement {
  #read = () => "";
  #timer = 0;

  /** @param {() => string} read */
  set model(read) {
    this.#read = read;
    this.#tick();
  }

  connectedCallback() {
    this.#timer = setInterval(() => this.#tick(), 100);
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }

  #tick() {
    const text = this.#read();
    if (text !== this.textContent) this.textContent = text;
  }
}
customElements.define("live-clock", LiveClock);

/** @param {(now: number) => string} read */
export const liveClock = (read) => h("live-clock", { role: "timer", model: () => read(serverNow()) });

/** @param {number} at */
export const timeUntil = (at) =>
  liveClock((now) =>
    at - now > 2 * DAY_MS ? t("count.days", { count: Math.round((at - now) / DAY_MS) }) : clock(at - now + 999),
  );
