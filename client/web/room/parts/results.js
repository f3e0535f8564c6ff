// What every mode's results share: who won, the ranking, whether the time counts, and what can be done with the round.

import { emptyCount } from "../../grid/rules.js";
import { carryOn } from "../../play/carry-on.js";
import { identity } from "../../site/identity.js";
import { t } from "../../site/language.js";
import { shareChallenge } from "../../view/challenge.js";
import { button, linkButton } from "../../view/controls.js";
import { h } from "../../view/dom.js";
import { listed, time } from "../../view/format.js";
import { card } from "../../view/frame.js";
import { nameTag, nameText } from "../../view/names.js";
import { rankingTable } from "../../view/ranking.js";
import { nextRoundMarks, seatName } from "./lanes.js";
import { loaded } from "./lazy.js";
import { placingMarks, playerOf, resultText } from "./placings.js";
import { seatButton } from "./seats.js";
import { unfinishedList } from "./unfinished.js";

const MOST_NAMES = 3;

/** @param {string[]} names the first few @param {number} total */
export function listedNames(names, total = names.length) {
  const shown = names.slice(0, total > MOST_NAMES + 1 ? MOST_NAMES : total);
  return listed(total > shown.length ? [...shown, t("results.others", { count: total - shown.length })] : shown);
}

/** Who won the closed round, whether or not they are still here. Empty if nobody finished. @param {Room} room */
export function roundWinText({ state: { outcome, you, terms } }) {
  const placings = outcome?.placings ?? [];
  const players = placings.map(playerOf);
  const [{ team, time_ms: timeMs } = { team: null, time_ms: null }] = placings;
  if (terms?.teams === 1 && timeMs !== null && placings.every((other) => other.team === team)) {
    return t("team.solved", { time: time(timeMs) });
  }
  const winners = players.filter((_, index) => placings[index].rank === 1 && placings[index].time_ms !== null);
  if (!team && winners.length === 1 && winners[0].id === you?.id) return t("results.you_win");
  const nameOf = (/** @type {(typeof players)[number]} */ winner) => {
    const { team } = placings[players.indexOf(winner)];
    return team ? t("team.name", { teams: terms?.teams, team }) : nameText(winner, players);
  };
  const names = [...new Set(winners.map(nameOf))];
  if (team && names.length === 1 && you?.placing?.team === team) return t("team.you_win");
  return names.length ? t("results.win", { names: listedNames(names), count: names.length }) : "";
}

/** @param {Room} room */
export function savedNote({ state: { you }, seat, debrief: { comparison } }) {
  if (!you || seat?.status !== "finished") return "";
  if (!you.saved) return t("results.saving");
  if (you.boards.length && (comparison ?? identity)?.held) return t("results.saved_held");
  if (comparison?.interleaved) return t("results.saved_interleaved");
  const boards = listed(you.boards.map((board) => t(`board_name.${board}`)));
  return boards ? t("results.saved_to", { boards, count: you.boards.length }) : t("results.saved");
}

/** The closed round's outcome, and below it those who have a seat but did not play. @param {Room} room */
export function ranking(room) {
  if (room.state.terms?.teams && room.teams) return room.teams.ranking();
  const { outcome, puzzle, you, offers } = room.state;
  const placings = outcome?.placings ?? [];
  const players = placings.map(playerOf);
  const total = puzzle ? emptyCount(puzzle) : 0;
  const score = (/** @type {number} */ points) => (offers.points ? [points] : []);

  const placed = placings.map((placing, index) => {
    const { rank, placed_ms: placedMs } = placing;
    const player = players[index];
    const seat = room.seatOf(player.id);
    const marks = placingMarks(room, placing);
    const outage = placedMs !== null && h("small.muted", t("results.during_outage", { time: time(placedMs) }));
    const result = resultText(placing, total);
    const who = [nameTag(player, players, ...marks), outage];
    return {
      id: player.id,
      rank,
      who,
      figures: [result, ...score(placing.points)],
      controls: seat && seatButton(room, seat),
    };
  });
  const others = room.state.players
    .filter((seat) => !offers.quick && !players.some(({ id }) => id === seat.id))
    .map((seat) => ({
      id: seat.id,
      rank: null,
      who: seatName(room, seat, ...nextRoundMarks(seat)),
      figures: ["–", ...score(seat.points)],
      controls: seatButton(room, seat),
    }));

  const unsolved = placings.some(
    ({ time_ms: timeMs, status }) => timeMs === null && !(offers.quick && status === "gave_up"),
  );
  return [
    rankingTable(
      t("results.title"),
      offers.points ? [t("column.result"), t("column.score")] : [t("column.result")],
      [...placed, ...others],
      you?.id,
    ),
    unsolved && h("p.footnote", t("results.unfinished_rank", { total })),
  ];
}

/** @param {Room} room */
export function roundActions(room) {
  const { state, seat, site } = room;
  const { round_id: roundId, offers } = state;
  if (!roundId) return null;
  const played = seat && seat.status !== "waiting";
  return h(
    "div.row.even",
    played && seat.status !== "finished" && button(t("action.carry_on"), () => carryOn(roundId)),
    linkButton(t("replay.title"), `replay/${roundId}`),
    played && linkButton(t("review.title"), `replay/${roundId}?review=${seat.id}`),
    // A challenge is made under a name, and a spectator may have none.
    offers.challenge && identity && button(t("challenge.a_friend"), () => shareChallenge(roundId, site)),
    pastRoundsButton(room),
  );
}

/** For the host and the players of a room that has had a round. @param {Room} room */
export function pastRoundsButton(room) {
  const { isHost, role, offers, state } = room;
  const open = async () => (await loaded(import("./past-rounds.js"))).openPastRounds(room);
  return (
    offers.shared && !offers.quick && state.round > 0 && (isHost || role === "player") && button(t("rounds.all"), open)
  );
}

/** @param {Room} room */
export function earlierRoundsCard(room) {
  const list = unfinishedList(room, room.state.round_id);
  return list && card(t("results.earlier_rounds"), list);
}
