// The outcome of a round in teams: each team's place, and under it what each member filled.
import { memberMark } from "../../grid/authors.js";
import { emptyCount } from "../../grid/rules.js";
import { t } from "../../site/language.js";
import { h } from "../../view/dom.js";
import { number } from "../../view/format.js";
import { hue } from "../../view/meter.js";
import { nameTag } from "../../view/names.js";
import { nextRoundMarks, seatName } from "../parts/lanes.js";
import { onePerGrid, placingMarks, playerOf, resultText } from "../parts/placings.js";
import { seatButton } from "../parts/seats.js";

/** @param {Room} room @param {string[]} ownTeam the reader's, in the order of their marks on the grid */
export function teamRanking(room, ownTeam) {
  const { outcome, puzzle, you, terms } = room.state;
  const placings = outcome?.placings ?? [];
  const players = placings.map(playerOf);
  const total = puzzle ? emptyCount(puzzle) : 0;
  const firsts = onePerGrid(placings);
  const hasRivals = firsts.length > 1;
  /** @param {string} id @param {View} who @param {View} figure */
  const row = (id, who, figure, rank = "") => {
    const seat = room.seatOf(id);
    return h(
      "tr",
      { key: id, class: id === you?.id && "own" },
      hasRivals && h("td.rank", rank),
      h("th.who", { scope: "row" }, who),
      h("td.figure", figure),
      hasRivals && h("td.figure", seat?.points),
      room.isHost && h("td.controls", seat && seatButton(room, seat)),
    );
  };
  const nameOf = (/** @type {Wire.Placing} */ placing) => {
    const player = players[placings.indexOf(placing)];
    return nameTag(player, players, ...placingMarks(room, placing));
  };
  const memberRow = (/** @type {Wire.Placing} */ placing) => {
    const { id } = players[placings.indexOf(placing)];
    return row(
      id,
      h("div.marked", ownTeam.includes(id) && memberMark(ownTeam.indexOf(id)), nameOf(placing)),
      placing.own_cells,
    );
  };
  const group = (/** @type {Wire.Placing} */ first) => {
    const { team, rank, time_ms: timeMs } = first;
    const result = resultText(first, total);
    if (!team) return h("tbody", row(players[placings.indexOf(first)].id, nameOf(first), result, number(rank)));
    const title = h(
      "tr.team",
      { class: hue(team - 1) },
      hasRivals && h("td.rank", number(rank)),
      h("th.who", { scope: "rowgroup" }, t("team.name", { teams: terms?.teams, team })),
      h("td.figure", result),
      hasRivals && h("td"),
      room.isHost && h("td"),
    );
    return h(
      "tbody",
      (hasRivals || timeMs === null) && title,
      placings.filter((other) => other.team === team).map(memberRow),
    );
  };
  const others = room.state.players.filter((seat) => !players.some(({ id }) => id === seat.id));
  const head = h(
    "tr",
    hasRivals && h("th.rank", "#"),
    h("th", t("column.player")),
    h("th.figure", t("team.cells")),
    hasRivals && h("th.figure", t("column.score")),
    room.isHost && h("th", h("span.unseen", t("column.options"))),
  );
  return [
    h(
      "table.ranking",
      { "aria-label": t("results.title") },
      h("thead", head),
      firsts.map(group),
      others.length > 0 &&
        h(
          "tbody",
          others.map((seat) => row(seat.id, seatName(room, seat, ...nextRoundMarks(seat)), "–")),
        ),
    ),
    hasRivals &&
      firsts.some(({ time_ms: timeMs }) => timeMs === null) &&
      h("p.footnote", t("results.unfinished_rank", { total })),
  ];
}
