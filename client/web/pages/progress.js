// The profile's cards on getting better: the rating, and the times and techniques at each size.

import { STANDARD_SIDES } from "../grid/sizes.js";
import { get } from "../site/api.js";
import { t } from "../site/language.js";
import { openDrill } from "../site/open-room.js";
import { button, linkButton } from "../view/controls.js";
import { h } from "../view/dom.js";
import { capital, seconds, techniqueName, time } from "../view/format.js";
import { card } from "../view/frame.js";
import { meter } from "../view/meter.js";
import { segments } from "../view/segments.js";
import { tallies } from "./tallies.js";
import { trend } from "./trend.js";

/** @param {Wire.Me} me @param {Wire.Profile} profile */
export function ratingCard({ rating }, { ratings }) {
  const about = rating?.provisional ? t("rating.provisional_until") : t("rating.from_races");
  return card(
    t("rating.title"),
    h(
      "div.spread.wrap",
      rating
        ? h(
            "p.about",
            h("b.big", rating.value),
            h("small.muted", `${about} · ${t("count.races", { count: rating.races })}`),
          )
        : h("p.muted", t("rating.none")),
      linkButton(t("action.race_now"), "race", "tinted"),
    ),
    ratings.length > 1 && trend(t("rating.trend", { count: ratings.length }), ratings, String),
  );
}

/** @typedef {{side: number, stats: Wire.Stats}} Times */

/** @param {number} side @returns {Promise<Times>} */
export const loadTimes = async (side) => ({ side, stats: await get("me/stats", { size: side }) });

/** The size of the latest game that has statistics. @param {Wire.Profile} profile */
export const latestSide = ({ recent }) =>
  recent.find(({ width, variant }) => STANDARD_SIDES.includes(width) && variant === "classic")?.width ?? 6;

/** @param {Times} times a tap on a size replaces its content */
export function timesCard(times) {
  const { side, stats } = times;
  const choose = async (/** @type {number} */ other) => Object.assign(times, await loadTimes(other));
  const figure = (/** @type {number | null} */ ms) => (ms === null ? "–" : time(ms));
  /** @type {[number, string][]} */
  const sizes = STANDARD_SIDES.map((each) => [each, `${each}×${each}`]);
  const values = stats.times.map(({ time_ms: timeMs }) => timeMs);
  return card(
    t("times.title"),
    segments(t("puzzle.size"), sizes, side, choose),
    stats.solves
      ? [
          tallies({
            "times.best": figure(stats.best_ms),
            "times.average_5": figure(stats.average_of_5_ms),
            "times.average_12": figure(stats.average_of_12_ms),
          }),
          h("p.footnote", t("times.note", { count: stats.solves })),
          values.length > 1 && trend(t("times.trend", { count: values.length }), values, time),
          stats.techniques.length > 0 && [h("h3", t("times.pace")), techniqueList(stats.techniques, side)],
        ]
      : h("p.muted", t("times.none", { size: `${side}×${side}` })),
  );
}

/** @param {Wire.Spent[]} techniques the slowest first @param {number} side */
function techniqueList(techniques, side) {
  const pace = (/** @type {Wire.Spent} */ spent) => spent.duration_ms / spent.moves;
  const item = (/** @type {Wire.Spent} */ spent) => {
    const technique = /** @type {Wire.Technique} */ (spent.on);
    const name = techniqueName(technique);
    return h(
      "li.technique",
      h("div.lane", meter(capital(name), seconds(pace(spent)), pace(spent) / (pace(techniques[0]) || 1))),
      button(t("times.drill"), () => openDrill(technique, side), {
        class: "tinted",
        "aria-label": t("review.drill", { technique: name }),
      }),
    );
  };
  return h("ul.lanes", techniques.map(item));
}
