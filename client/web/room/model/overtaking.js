// The reader's place while a round is raced, and who has just passed whom.

import { emptyCount } from "../../grid/rules.js";
import { t } from "../../site/language.js";
import { announce } from "../../view/notices.js";
import { redraw } from "../../view/screen.js";

const SHOWN_MS = 3000;
/** Over the first cells the lead changes with every move. */
const SETTLED_SHARE = 0.2;
const ANNOUNCE_EVERY_MS = 8000;

export class Overtaking {
  /** Null until somebody is clear of the start, and in a game with no rivals. @type {number | null} */
  place = null;
  /** @type {{text: string, gained: boolean} | null} */
  latest = null;
  /** Whether each rival was ahead when the two were last apart. @type {Map<string, boolean>} */
  #ahead = new Map();
  #announcedAt = -Infinity;

  /** @param {Room} room */
  update(room) {
    const { puzzle, tournament } = room.state;
    const run = room.editor?.run;
    const rivals = room.racers.filter(
      ({ id, status }) => !room.sharesGrid(id) && (status === "racing" || status === "finished"),
    );
    if (!run?.racing || !puzzle || tournament || !rivals.length) return;
    const total = emptyCount(puzzle);
    const isSettled = Math.max(run.filled, ...rivals.map(({ filled }) => filled)) >= total * SETTLED_SHARE;
    for (const { id, status, filled } of rivals) {
      const lead = status === "finished" ? 1 : filled - run.filled;
      if (lead === 0) continue;
      if (isSettled && this.#ahead.get(id) === lead < 0) this.#show(room.racerName(id), lead < 0);
      this.#ahead.set(id, lead > 0);
    }
    this.place = isSettled ? 1 + rivals.filter(({ id }) => this.#ahead.get(id)).length : null;
  }

  /** @param {string | undefined} name @param {boolean} gained */
  #show(name, gained) {
    const latest = { text: t(gained ? "race.you_pass" : "race.passes_you", { name }), gained };
    this.latest = latest;
    setTimeout(() => {
      if (this.latest === latest) this.latest = null;
      redraw();
    }, SHOWN_MS);
    // More would drown what a screen reader says of the grid.
    if (performance.now() - this.#announcedAt < ANNOUNCE_EVERY_MS) return;
    this.#announcedAt = performance.now();
    announce(`${latest.text}.`);
  }
}
