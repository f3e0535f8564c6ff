// A tournament's first three, and its rounds.
import { t } from "../site/language.js";
import { h } from "./dom.js";
import { clock, puzzleName } from "./format.js";
import { nameTag } from "./names.js";

/** @template {{rank: number | null, player: Wire.PlayerName}} Entry
 * @param {Entry[]} entries @param {(entry: Entry) => View} figure shown under a name */
export function podium(entries, figure) {
  const players = entries.map((entry) => entry.player);
  const step = (/** @type {Entry} */ entry) =>
    h(
      "li",
      { class: `place-${entry.rank}` },
      nameTag(entry.player, players),
      h("span.muted", figure(entry)),
      h("b", entry.rank),
    );
  return entries.length > 0 && h("ol.podium", { "aria-label": t("tournament.podium") }, entries.slice(0, 3).map(step));
}

/** How far an entrant of a knockout came. `rounds` is the number that it has in all.
 * @param {{rounds: number, over: boolean}} knockout @param {number} round @param {boolean} isOut */
export function reachedText({ rounds, over }, round, isOut) {
  if (over && !isOut && round === rounds) return t("knockout.winner");
  return round === rounds ? t("knockout.final") : t("round.number", { round });
}

/** @param {Wire.RoundPlan[]} rounds @param {string[]} roundIds of those that have a replay */
export function roundList(rounds, roundIds = []) {
  const item = (/** @type {Wire.RoundPlan} */ round, /** @type {number} */ index) =>
    h(
      "li.spread",
      `${index + 1}. ${puzzleName(round)}`,
      roundIds[index]
        ? h("a", { href: `replay/${roundIds[index]}` }, t("replay.title"))
        : h("span.muted", t("tournament.limit", { time: clock(round.time_limit_s * 1000) })),
    );
  return h("ol.rows", rounds.map(item));
}
