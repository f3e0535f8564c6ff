// A tournament's standings, and its winner.
import { t } from "../../site/language.js";
import { h } from "../../view/dom.js";
import { time } from "../../view/format.js";
import { nameTag, nameText } from "../../view/names.js";
import { podium, reachedText } from "../../view/podium.js";
import { rankingTable } from "../../view/ranking.js";
import { listedNames } from "./results.js";

/** Those who are on the tournament's board. @param {Wire.TournamentState} tournament */
const rankedStandings = ({ standings }) => standings.filter((standing) => !standing.unranked);

/** @param {Wire.TournamentState} tournament one that is over */
export function tournamentWinText(tournament) {
  const players = tournament.standings.map((standing) => standing.player);
  const winners = rankedStandings(tournament).filter((standing) => standing.rank === 1);
  const names = winners.map(({ player }) => nameText(player, players));
  if (!names.length) return t("tournament.over");
  const facts = { names: listedNames(names), count: names.length, title: tournament.title };
  return t(tournament.title ? "tournament.win_titled" : "tournament.win", facts);
}

/** @param {Wire.Standing} standing */
const lastTime = ({ times_ms: times, solved_rounds: solves }) =>
  solves.at(-1) ? time(times.at(-1) ?? 0) : t("knockout.unsolved");

/** The one figure that explains a place: the total, or in a knockout the latest round's time, or the round reached.
 * @param {Wire.TournamentState} tournament @param {Wire.Standing} standing */
export function standingFigure(tournament, standing) {
  if (standing.reached === undefined) return time(standing.value);
  const isLatest = !tournament.over && standing.times_ms.length === tournament.round_ids.length;
  return isLatest ? lastTime(standing) : reachedText(tournament, standing.reached, standing.out);
}

/** @param {Wire.TournamentState} tournament */
export const tournamentPodium = (tournament) =>
  podium(rankedStandings(tournament), (standing) => standingFigure(tournament, standing));

/** @param {Wire.TournamentState} tournament @param {string} [ownId] */
function knockoutTable(tournament, ownId) {
  const { standings, over } = tournament;
  const players = standings.map((standing) => standing.player);
  const row = (/** @type {Wire.Standing} */ standing) => {
    const { rank, player, reached = 1, out, unranked } = standing;
    const marks = [
      player.id === ownId && t("tag.you"),
      out && !over && t("knockout.out"),
      unranked && t("tag.unranked"),
    ];
    return {
      id: player.id,
      rank: unranked ? null : rank,
      who: nameTag(player, players, ...marks),
      figures: [
        out || over ? reachedText(tournament, reached, out) : t("knockout.through"),
        h("span.may-wrap", lastTime(standing)),
      ],
    };
  };
  return [
    rankingTable(t("tournament.standings"), [t("knockout.reached"), t("column.time")], standings.map(row), ownId),
    h(
      "p.footnote",
      t("knockout.order"),
      standings.some((standing) => standing.unranked) && ` ${t("tournament.unranked_note")}`,
    ),
  ];
}

/** @param {Wire.TournamentState} tournament @param {string} [ownId] */
export function standingsTable(tournament, ownId) {
  const { standings } = tournament;
  if (!standings.length) return h("p.muted", t("tournament.no_rounds"));
  if (tournament.format === "knockout") return knockoutTable(tournament, ownId);
  const players = standings.map((standing) => standing.player);
  const row = (/** @type {Wire.Standing} */ standing) => {
    const { rank, player, value, solved, times_ms: times, solved_rounds: solves, unranked } = standing;
    const parts = times.map((ms, round) => time(ms) + (solves[round] === false ? "*" : ""));
    return {
      id: player.id,
      rank: unranked ? null : rank,
      who: [
        nameTag(player, players, player.id === ownId && t("tag.you"), unranked && t("tag.unranked")),
        times.length > 1 && h("small.muted", parts.join(" + ")),
      ],
      figures: [`${solved}/${times.length}`, times.length > 1 ? time(value) : parts[0]],
    };
  };

  return [
    rankingTable(t("tournament.standings"), [t("column.solved"), t("column.total")], standings.map(row), ownId),
    standings.some((standing) => standing.solved_rounds.includes(false)) && h("p.footnote", t("tournament.penalties")),
    standings.some((standing) => standing.unranked) && h("p.footnote", t("tournament.unranked_note")),
  ];
}
