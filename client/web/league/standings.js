// A league over more than a day: this week's points, the reader's records, and who won before.
import { identity } from "../site/identity.js";
import { t } from "../site/language.js";
import { h } from "../view/dom.js";
import { day, dotted, number } from "../view/format.js";
import { card } from "../view/frame.js";
import { nameTag } from "../view/names.js";
import { rankingTable } from "../view/ranking.js";
import { daysAfter, folded, memberTag } from "./tables.js";

const WEEK_DAYS = 7;
const MOST_RIVALS = 10;
const MOST_WEEKS = 4;

/** @param {Wire.League} league */
export function weekCard(league) {
  const { rows, more } = folded("week", league.week);
  const weekdays = Array.from({ length: WEEK_DAYS }, (_, index) => {
    const date = daysAfter(league.week_starts, index);
    return { letter: day(date, { weekday: "narrow" }), name: day(date, { weekday: "short" }) };
  });
  /** @param {number[]} days */
  const strip = (days) => {
    const dropped = days.length === WEEK_DAYS ? days.indexOf(Math.min(...days)) : -1;
    const cells = weekdays.map(({ letter, name }, index) => {
      const points = days[index];
      return h(
        "span",
        { class: points ? "scored" : null, "aria-hidden": points ? null : true },
        h("span", { "aria-hidden": true }, letter),
        h("span.unseen", name),
        points ? h(index === dropped ? "s" : "b", number(points)) : h("span", points === 0 && "–"),
      );
    });
    return h("div.days", cells);
  };
  const row = (/** @type {Wire.LeaguePoints} */ { rank, player, value, days }) => ({
    id: player.id,
    rank,
    who: [memberTag(player, league), strip(days)],
    figures: [h("b", number(value))],
  });
  return card(
    t("league.week"),
    rows.length
      ? rankingTable(t("league.week"), [t("league.points")], rows.map(row), identity?.id)
      : h("p.muted", t("league.week_empty")),
    more,
    h("small.muted", t("league.scoring")),
  );
}

/** @param {Wire.League} league */
export function headToHeadCard(league) {
  const { rows, more } = folded("rivals", league.head_to_head, MOST_RIVALS);
  const row = (/** @type {Wire.HeadToHead} */ { player, wins, losses }) =>
    h("li.spread", { key: player.id }, h("p", memberTag(player, league)), t("league.record", { wins, losses }));
  return (
    rows.length > 0 &&
    card(t("league.head_to_head"), h("ul.rows", rows.map(row)), more, h("small.muted", t("league.head_to_head_text")))
  );
}

/** @param {Wire.League} league */
export function winnersCard({ winners, members }) {
  const { rows, more } = folded("winners", winners, MOST_WEEKS);
  const row = (/** @type {Wire.LeagueWinners} */ { week_starts: monday, players, points }) =>
    h(
      "li.spread",
      h(
        "p.about",
        players.map((player, index) => [index > 0 && " · ", nameTag(player, members)]),
        h("small.muted", dotted(t("league.week_of", { day: day(monday) }), t("league.point_count", { count: points }))),
      ),
    );
  return rows.length > 0 && card(t("league.winners"), h("ul.rows", rows.map(row)), more);
}
