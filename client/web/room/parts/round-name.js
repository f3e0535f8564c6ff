// What a round is called, and where it leaves the reader of a knockout.
import { t } from "../../site/language.js";

/** @param {Pick<Wire.State, "tournament" | "round">} state @param {number} round */
export function roundName({ tournament, round: current }, round = current) {
  if (!tournament) return t("round.number", { round });
  const { format, rounds } = tournament;
  return format === "knockout" && round === rounds ? t("knockout.final") : t("round.of", { round, rounds });
}

/** How many go on from the round in play, unless it is a knockout's last. @param {Wire.State} state */
export function cutText({ tournament, round, entrants }) {
  const goesOn = tournament?.format === "knockout" && round < tournament.rounds;
  return goesOn && t("knockout.stay", { count: Math.ceil((tournament.stayed ?? entrants) / 2) });
}

/** For a player whom a knockout goes on without. @param {Wire.State} state */
export function sittingOutText({ tournament, you }) {
  if (!you || tournament?.stayed === undefined || tournament.over) return "";
  const own = tournament.standings.find(({ player }) => player.id === you.id);
  if (own && !own.out) return "";
  return own && !own.unranked ? t("knockout.you_out", { place: own.rank }) : t("knockout.you_watch");
}
