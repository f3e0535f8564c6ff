// A league's day, as its own page and the daily's result show it, and as text for a group chat.
import { dailyPage } from "../site/dailies.js";
import { identity } from "../site/identity.js";
import { t } from "../site/language.js";
import { button } from "../view/controls.js";
import { h } from "../view/dom.js";
import { day, dotted, listed, number, time } from "../view/format.js";
import { DAY_MS } from "../view/live-clock.js";
import { nameTag, nameText } from "../view/names.js";
import { rankingTable } from "../view/ranking.js";
import { copy } from "../view/share.js";

/** @typedef {"today" | "yesterday"} OpenDay */

const MOST_ROWS = 20;
/** A longer list of those who have yet to play reminds nobody. */
const MOST_AWAITED = 10;
const MEDALS = ["🥇", "🥈", "🥉"];

/** The lists that the reader has asked to see whole. @type {Set<string>} */
const unfolded = new Set();

/** @param {string} date @param {number} days */
export const daysAfter = (date, days) => new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

/** A long list is cut to its first rows and the reader's own, until they press `more`.
 * @template {object} T @param {string} name tells the page's lists apart @param {T[]} all */
export function folded(name, all, most = MOST_ROWS) {
  const isOwn = (/** @type {{player?: Wire.PlayerName}} */ { player }) => player && player.id === identity?.id;
  const rows = unfolded.has(name) ? all : all.filter((row, index) => index < most || isOwn(row));
  const label = t("league.show_all", { count: all.length });
  return { rows, more: rows.length < all.length && button(label, () => unfolded.add(name), { class: "plain" }) };
}

/** @param {Wire.PlayerName} player @param {Wire.League} league @param {View[]} marks */
export const memberTag = (player, { members }, ...marks) =>
  nameTag(player, members, player.id === identity?.id && t("tag.you"), ...marks);

/** @param {Wire.League} league @param {OpenDay} which */
const dayRows = (league, which) => folded(`${league.code} ${which}`, league[which]);

/** @param {Wire.League} league @param {OpenDay} which */
export function dayTable(league, which) {
  const { members, today } = league;
  const { rows, more } = dayRows(league, which);
  if (!rows.length) return h("p.muted", t(`league.nobody_${which}`));
  const row = (/** @type {Wire.LeagueTime} */ { rank, player, value, round_id: roundId }) => {
    const label = t("league.replay_of", { time: time(value), name: nameText(player, members) });
    const link = h("a", { href: `replay/${roundId}?review=${player.id}`, "aria-label": label }, time(value));
    return { id: player.id, rank, who: memberTag(player, league), figures: [roundId ? link : time(value)] };
  };
  const played = new Set(today.map(({ player }) => player.id));
  const awaited = which === "today" ? members.filter(({ id }) => !played.has(id)) : [];
  const label = which === "today" ? t("league.today") : t("league.yesterday");
  return [
    rankingTable(label, [t("column.time")], rows.map(row), identity?.id),
    more,
    awaited.length > 0 &&
      awaited.length <= MOST_AWAITED &&
      h("p.muted", t("league.waiting_for", { names: listed(awaited.map((member) => nameText(member, members))) })),
  ];
}

/** Copies the rows that are shown. Its link leads to the puzzle, since the league's own would let any reader join.
 * @param {Wire.League} league @param {OpenDay} which @param {Wire.SiteInfo} site */
export function copyButton(league, which, site) {
  const { name, date, members, kind } = league;
  const line = (/** @type {Wire.LeagueTime} */ { rank, player, value }) =>
    `${MEDALS[rank - 1] ?? `${number(rank)}.`} ${nameText(player, members)} ${time(value)}`;
  const title = dotted(name, day(which === "today" ? date : daysAfter(date, -1)));
  const text = () => [title, ...dayRows(league, which).rows.map(line), site.base_url + dailyPage(kind)].join("\n");
  return (
    league[which].length > 0 && button(t("league.copy"), () => copy(t("league.table"), text()), { class: "tinted" })
  );
}
