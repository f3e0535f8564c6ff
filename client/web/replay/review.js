// One player's review: where the time went, the longest stalls, and the first wrong digit.

import { puzzleGrid } from "../grid/puzzle-grid.js";
import { cellAt, flatten } from "../grid/rules.js";
import { symbolWord } from "../grid/symbols.js";
import { stepText } from "../play/step-text.js";
import { t } from "../site/language.js";
import { openDrill } from "../site/open-room.js";
import { button } from "../view/controls.js";
import { h } from "../view/dom.js";
import { capital, cellName, clock, seconds, TECHNIQUES, techniqueName, time } from "../view/format.js";
import { meter } from "../view/meter.js";

/** @param {Wire.Activity} activity */
const activityName = (activity) =>
  capital(activity === "wrong_digit" || activity === "penalties" ? t(`activity.${activity}`) : techniqueName(activity));

/** @param {Wire.Review} review @param {Wire.Puzzle} puzzle @param {(atMs: number) => void} seek */
export function reviewView(review, puzzle, seek) {
  const { stalls, first_mistake: mistake } = review;
  const absences = [
    { label: t("review.before_joining"), duration_ms: review.late_ms, moves: 0 },
    { label: t("review.offline"), duration_ms: review.offline_ms, moves: 0 },
  ];
  const spent = [
    ...review.spent.map((share) => ({ ...share, label: activityName(share.on) })),
    ...absences.filter((absence) => absence.duration_ms >= 1000),
  ].sort((a, b) => b.duration_ms - a.duration_ms);
  const at = (/** @type {number[]} */ position) => cellAt(puzzle, position);
  const total = spent.reduce((sum, share) => sum + share.duration_ms, 0);
  /** @param {{elapsed_ms: number, grid: string[]}} moment @param {string} title @param {string} text @param {object} marks */
  const exhibit = (moment, title, text, marks) =>
    h(
      "li.moment",
      puzzleGrid({
        puzzle,
        grid: flatten(moment.grid),
        label: t("review.grid_at", { time: clock(moment.elapsed_ms) }),
        ...marks,
      }),
      h(
        "div.stack",
        h("h4", title),
        h("p", text),
        button(t("review.go_to", { time: clock(moment.elapsed_ms) }), () => seek(moment.elapsed_ms)),
      ),
    );
  const shares = spent.map(({ label: activity, duration_ms: duration, moves }) => {
    const label = h("span", activity, moves > 0 && h("span.muted", ` · ${t("count.moves", { count: moves })}`));
    return h("li.lane", meter(label, time(duration), duration / Math.max(1, total)));
  });
  const stallViews = stalls.map((stall) => {
    const { row, col, because, technique } = stall.step;
    return exhibit(stall, `${time(stall.duration_ms)} · ${activityName(technique)}`, stepText(stall.step), {
      target: at([row, col]),
      lit: new Set(because.map(at)),
    });
  });
  return [
    h("h3", t("review.spent")),
    h("ul.lanes", shares),
    drillOffer(review, puzzle),
    h("h3", t("review.stalls")),
    stalls.length ? h("ul.stack", stallViews) : h("p.muted", t("review.no_stall")),
    h("h3", t("review.first_wrong")),
    mistake
      ? h(
          "ul",
          exhibit(mistake, t("review.cost", { time: time(mistake.cost_ms) }), mistakeText(mistake), {
            wrong: new Set([at(mistake.cell)]),
          }),
        )
      : h("p.muted", t("review.no_mistake")),
  ];
}

/** The technique that took longest for each move. @param {Wire.Review} review @param {Wire.Puzzle} puzzle */
function drillOffer({ spent }, puzzle) {
  const pace = (/** @type {Wire.Spent} */ share) => share.duration_ms / share.moves;
  const [slowest] = spent
    .filter(({ on, moves }) => TECHNIQUES.some((name) => name === on) && moves > 0)
    .sort((a, b) => pace(b) - pace(a));
  if (!slowest) return null;
  const technique = /** @type {Wire.Technique} */ (slowest.on);
  return h(
    "div.spread.wrap",
    h("p", t("review.slowest", { technique: techniqueName(technique), pace: seconds(pace(slowest)) })),
    button(t("review.drill", { technique: techniqueName(technique) }), () => openDrill(technique, puzzle.grid.length), {
      class: "tinted",
    }),
  );
}

/** @param {Wire.Mistake} mistake */
const mistakeText = ({ value, cell, further_wrong: further, mended }) =>
  capital(t("review.mistake", { a_symbol: symbolWord("a", value), cell: cellName(cell), further, mended }));
