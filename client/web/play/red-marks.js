// Delays red marks, so that cycling through 0 to reach 1 does not flash. A mark goes at once when its cause does.
import { t } from "../site/language.js";
import { announce } from "../view/notices.js";
import { redraw } from "../view/screen.js";

const DELAY_MS = 600;

export class RedMarks {
  /** The cells in a violation, with the timer that each waits for: 0 once it shows. @type {Map<number, number>} */
  #waits = new Map();

  /** The cells of `broken` whose delay is over. @param {Map<number, Wire.Rule>} broken */
  visible(broken) {
    for (const cell of this.#waits.keys()) if (!broken.has(cell)) this.#waits.delete(cell);
    const fresh = [...broken].filter(([cell]) => !this.#waits.has(cell));
    if (fresh.length) {
      const timer = setTimeout(() => {
        const standing = fresh.filter(([cell]) => this.#waits.get(cell) === timer);
        for (const [cell] of standing) this.#waits.set(cell, 0);
        if (standing.length) announce(t("play.rule_broken", { rule: t(`rule.${standing[0][1]}`) }));
        redraw();
      }, DELAY_MS);
      for (const [cell] of fresh) this.#waits.set(cell, timer);
    }
    return new Map([...broken].filter(([cell]) => this.#waits.get(cell) === 0));
  }
}
