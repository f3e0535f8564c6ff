// What the server can say of the reader's own round once it is over for them. The results do without it if it fails.
import { doWithout, get } from "../../site/api.js";
import { redraw } from "../../view/screen.js";

/** A closed round may be shown before the store has its replay and ratings. */
const RETRIES_MS = [0, 1000, 3000, 8000];

export class Debrief {
  /** @type {Wire.Comparison | null} */
  comparison = null;
  /** @type {Wire.Review | null} */
  review = null;
  #askedAt = "";

  /** Asks once the result is saved, and again once the round has closed.
   * @param {Wire.State} state @returns {Promise<boolean>} whether there is something new */
  async load({ you, phase, offers, tournament, terms, round_id: roundId }) {
    const closed = phase === "results";
    const stage = `${you?.saved} ${closed}`;
    // Thousands finish a tournament's round at once, and its standings say enough. A team's time is nobody's own.
    if (!you || tournament || terms?.teams || stage === this.#askedAt || !(you.saved || (offers.quick && you.placing)))
      return false;
    this.#askedAt = stage;
    for (const waitMs of RETRIES_MS) {
      await new Promise((done) => setTimeout(done, waitMs));
      const [comparison, review] = await Promise.all([
        get(`me/results/${roundId}`).catch(doWithout),
        closed && you.saved ? (this.review ?? get(`replays/${roundId}/reviews/${you.id}`).catch(doWithout)) : null,
      ]);
      if (stage !== this.#askedAt) return false;
      Object.assign(this, { comparison: comparison ?? this.comparison, review });
      redraw();
      if (comparison && (!closed || ((review || !you.saved) && (comparison.rating || !offers.quick)))) break;
    }
    return true;
  }
}
