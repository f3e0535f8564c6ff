// The finish: the solved grid stays, the place arrives, and then how the round compares and what would have saved most.

import { puzzleGrid } from "../../grid/puzzle-grid.js";
import { cellAt, shapeOf } from "../../grid/rules.js";
import { symbolWord } from "../../grid/symbols.js";
import { rich, t } from "../../site/language.js";
import { openDrill } from "../../site/open-room.js";
import { button } from "../../view/controls.js";
import { h } from "../../view/dom.js";
import { cellName, ordinal, seconds, techniqueName, time } from "../../view/format.js";

/** @import { Run } from "../../play/run.js" */

/** A shorter stall or slip is not worth a word. */
const WORTH_TELLING_MS = 2000;

/** Sets a screen beside the reader's solved grid. @param {Room} room @param {Run} run @param {View} screen */
export function finishView(room, run, screen) {
  const { width, height } = shapeOf(run.puzzle);
  const place = placeOf(room);
  const cell = biggestLoss(room)?.cell;
  const grid = {
    puzzle: run.puzzle,
    grid: run.grid,
    layer: room.teams?.finishLayer(),
    label: t("grid.solved"),
    target: cell && cellAt(run.puzzle, cell),
  };
  return h(
    "div.finish",
    { key: run.roundId, vars: { cols: width, rows: height } },
    h(
      "div.solved",
      puzzleGrid(grid),
      place &&
        h(
          "p.stamp",
          { class: place === 1 && "first" },
          rich("finish.place", { place: ordinal(place), unseen: (text) => h("span.unseen", text) }),
        ),
    ),
    screen,
  );
}

/** Before the results, only where no penalty can still change it. @param {Room} room */
function placeOf({ state: { you, terms, outcome, tournament }, seat, racers }) {
  if (terms?.teams && racers.length < 2) return null;
  if (outcome) return outcome.entrants > 1 ? you?.placing?.rank : null;
  if (terms?.assists || tournament || !seat) return null;
  return 1 + racers.filter(({ time_ms: timeMs }) => timeMs !== null && timeMs < (seat.time_ms ?? 0)).length;
}

/** "New best by 4.5 s, faster than 82% today" @param {Wire.Comparison} comparison */
function timeText({ time_ms: timeMs, earlier_best_ms: bestMs, faster_than_percent: percent }) {
  if (timeMs === null) return "";
  const margin = (bestMs ?? 0) - timeMs;
  const beaten = margin >= 100 ? t("finish.new_best", { margin: seconds(margin) }) : t("finish.by_a_hair");
  const own =
    bestMs === null ? t("finish.first_time") : margin > 0 ? beaten : t("finish.best_is", { time: time(bestMs) });
  return percent ? t("finish.faster_than", { own, percent }) : own;
}

/** @param {Wire.Comparison} comparison */
function ratingParts({ rating, rating_change: change }) {
  if (!rating || change === null) return null;
  const signed = `${change < 0 ? "−" : "+"}${Math.abs(change)}`;
  return {
    label: rating.provisional ? t("rating.provisional") : t("rating.title"),
    value: rating.value,
    signed,
    change,
  };
}

/** @param {Room} room @returns {{text: string, cell: number[], technique?: Wire.Technique} | null} */
function biggestLoss({ debrief: { review } }) {
  const [stall, mistake] = [review?.stalls[0], review?.first_mistake];
  // Without the wrong digit, a stall that it caused would not have happened either.
  if (mistake && mistake.cost_ms >= Math.max(WORTH_TELLING_MS, stall?.duration_ms ?? 0)) {
    const { cell, value, cost_ms: costMs } = mistake;
    const facts = { symbol: symbolWord("name", value), cell: cellName(cell), duration: seconds(costMs) };
    return { text: t("finish.wrong_stood", facts), cell };
  }
  if (!stall || stall.duration_ms < WORTH_TELLING_MS) return null;
  const { row, col, technique } = stall.step;
  const facts = {
    duration: seconds(stall.duration_ms),
    technique: techniqueName(technique),
    cell: cellName([row, col]),
  };
  return { text: t("finish.stalled", facts), cell: [row, col], technique };
}

/** @param {Room} room */
export function debriefView(room) {
  const { comparison } = room.debrief;
  const [compared, rating, loss] = [
    comparison && timeText(comparison),
    comparison && ratingParts(comparison),
    biggestLoss(room),
  ];
  const isBest = comparison?.time_ms != null && comparison.time_ms < (comparison.earlier_best_ms ?? 0);
  const drill = (/** @type {Wire.Technique} */ technique) =>
    button(t("finish.drill"), () => openDrill(technique, room.state.terms?.width ?? 0), { class: "tinted" });
  return h(
    "div.debrief",
    compared && h("p", { class: isBest && "best" }, compared),
    rating &&
      h(
        "p.spread",
        rating.label,
        h(
          "span.rating",
          h("b", rating.value),
          " ",
          h("span.change", { class: rating.change < 0 && "down" }, rating.signed),
        ),
      ),
    loss && h("div.spread.loss", h("p", loss.text), loss.technique && drill(loss.technique)),
  );
}

/** The same for a screen reader, a sentence each. @param {Room} room */
export function debriefSentences(room) {
  const { comparison } = room.debrief;
  const rating = comparison && ratingParts(comparison);
  const rated = rating && `${rating.label} ${rating.value}, ${rating.signed}`;
  return [comparison && timeText(comparison), rated, biggestLoss(room)?.text].flatMap((sentence) => sentence || []);
}
