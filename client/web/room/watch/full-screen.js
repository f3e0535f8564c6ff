// What the projector view and the overlay share: lists that fill a screen, and never scroll.
import { emptyCount } from "../../grid/rules.js";
import { rich, t } from "../../site/language.js";
import { h } from "../../view/dom.js";
import { timeUntil } from "../../view/live-clock.js";
import { hue } from "../../view/meter.js";
import { nameTag } from "../../view/names.js";
import { redraw } from "../../view/screen.js";
import { lane, seatName } from "../parts/lanes.js";
import { onePerGrid, playerOf, resultText } from "../parts/placings.js";
import { roundName } from "../parts/round-name.js";
import { standingFigure } from "../parts/standings.js";

/** `hasStep` if the row may stand on a podium.
 * @typedef {{rank: number | null, player: Wire.PlayerName, figure: string, hasStep: boolean, out?: boolean}} Row */

/** The height of a tile's caption, as a share of the tile's width. full-screen.css leaves this much room for it. */
const CAPTION = 0.24;

/** The room that the screen's one fitted list has. */
let space = { width: 16, height: 9 };
const measurer = new ResizeObserver((entries) => {
  space = entries.find(({ target }) => target.isConnected)?.contentRect ?? space;
  redraw();
});

/** Makes the items as large as they can be while all fit.
 * @param {string} label @param {View[]} items @param {number} aspect an item's width over its height */
export function fitted(label, items, aspect, kind = "") {
  const rowsOf = (/** @type {number} */ columns) => Math.ceil(items.length / columns) || 1;
  const widthOf = (/** @type {number} */ columns) =>
    Math.min(space.width / columns, (space.height * aspect) / rowsOf(columns));
  const columns = items.reduce(
    (/** @type {number} */ best, _, index) => (widthOf(index + 1) > widthOf(best) ? index + 1 : best),
    1,
  );
  const onmount = (/** @type {HTMLElement} */ element) => {
    measurer.disconnect();
    measurer.observe(element);
  };
  const vars = { aspect, columns, rows: rowsOf(columns) };
  return h("div.fitted", { class: kind, onmount }, h("ul", { "aria-label": label, vars }, items));
}

/** An item of a fitted list. A long `name` in it is set smaller before it is cut short.
 * @param {{id: string, name: string}} about @param {string} kind @param {View[]} content */
export const fittedCard = ({ id, name }, kind, ...content) =>
  h("li", { key: id, class: kind, vars: { letters: name.length } }, h("div.card", content));

/** A racer's grid and lane. @param {Room} room @param {Wire.Seat} seat @param {View} grid @param {View} [rank] */
export const racerCard = (room, seat, grid, rank) =>
  fittedCard(
    { id: seat.id, name: room.racerName(seat.id) ?? seat.name },
    `tile ${seat.status}`,
    grid,
    h("div.lane", rank, lane(room, seat)),
  );

/** How many are in the round beyond `listed`, where the reader is told of a tournament's leaders only.
 * @param {Room} room @param {number} listed */
export const unlistedRacers = ({ state, everyone }, listed) =>
  state.entrants > everyone.length ? (state.tournament?.stayed ?? state.entrants) - listed : 0;

/** @param {number} hidden */
export const andMore = (hidden) => hidden > 0 && t("tournament.and_more", { count: hidden });

/** Of a tile that holds this puzzle's grid over a caption. @param {Wire.Puzzle} puzzle */
export const tileAspect = ({ grid }) => 1 / (grid.length / grid[0].length + CAPTION);

/** With teams, each one's members stand together.
 * @param {Room} room @param {Wire.Seat[]} seats @param {(seat: Wire.Seat) => View} [controls] */
export function nameCards(room, seats, controls) {
  const { teams } = room.state.settings;
  const teamOf = (/** @type {Wire.Seat} */ seat) => (teams > 1 && seat.team) || 0;
  const card = (/** @type {Wire.Seat} */ seat) => {
    const team = teamOf(seat);
    const teamName = team > 0 && h("small", t("team.name", { teams, team }));
    return fittedCard(seat, team ? `in-team ${hue(team - 1)}` : "", seatName(room, seat), teamName, controls?.(seat));
  };
  const cards = [...seats].sort((a, b) => teamOf(a) - teamOf(b)).map(card);
  return fitted(t("seats.players"), cards, teams > 1 ? 3.6 : 4.6, "names");
}

/** @param {Row[]} rows @param {Wire.PlayerName[]} company all whose names are on the screen */
export function rowCards(rows, company = rows.map((row) => row.player)) {
  const card = (/** @type {Row} */ { rank, player, figure, hasStep, out }) =>
    fittedCard(
      player,
      out ? "out" : hasStep && rank === 1 ? "finished" : "",
      h("b", rank),
      nameTag(player, company, out && t("knockout.out")),
      h("span.figure", figure),
    );
  return fitted(t("tournament.standings"), rows.map(card), 8.5, "standings");
}

/** A tournament's standings, or else the closed round's outcome, with one row for a team. On one grid, it is who filled what.
 * @param {Wire.State} state @returns {Row[]} */
export function resultRows({ tournament, outcome, puzzle, terms }) {
  if (tournament) {
    return tournament.standings.map((standing) => ({
      rank: standing.unranked ? null : standing.rank,
      player: standing.player,
      figure: standingFigure(tournament, standing),
      hasStep: !standing.unranked,
      out: standing.out && !tournament.over,
    }));
  }
  const total = puzzle ? emptyCount(puzzle) : 0;
  const placings = outcome?.placings ?? [];
  if (terms?.teams === 1 && placings.every(({ team }) => team)) {
    const byCells = [...placings].sort((a, b) => (b.own_cells ?? 0) - (a.own_cells ?? 0));
    return byCells.map((placing, index) => ({
      rank: null,
      player: playerOf(placing, index),
      hasStep: false,
      figure: t("count.cells", { count: placing.own_cells ?? 0 }),
    }));
  }
  const teamOf = (/** @type {number} */ team) => ({
    id: `team ${team}`,
    name: t("team.name", { teams: terms?.teams, team }),
  });
  return onePerGrid(placings).map((placing, index) => ({
    rank: placing.rank,
    player: placing.team ? teamOf(placing.team) : playerOf(placing, index),
    hasStep: placing.time_ms !== null,
    figure: resultText(placing, total),
  }));
}

/** False unless a tournament is between two rounds, or counts down to one but its first. @param {Wire.State} state */
export function breakCountdown(state) {
  const { tournament, phase, round } = state;
  if (!tournament || tournament.over || phase === "racing" || !tournament.round_ids.length) return false;
  const [next, at] = phase === "countdown" ? [round, state.starts_at] : [round + 1, tournament.next_starts_at];
  return at !== null && rich("tournament.next_in", { next: roundName(state, next), clock: timeUntil(at) });
}
