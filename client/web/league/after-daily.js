// The player's leagues, under their result of a daily.
import { doWithout, get } from "../site/api.js";
import { t } from "../site/language.js";
import { linkButton } from "../view/controls.js";
import { h } from "../view/dom.js";
import { card } from "../view/frame.js";
import { copyButton, daysAfter, dayTable } from "./tables.js";

/** Those that play this daily, and can be read. @param {Wire.DailyKind} kind @returns {Promise<Wire.League[]>} */
export async function loadLeagues(kind) {
  /** @type {Wire.LeagueList | null} */
  const list = await get("leagues").catch(doWithout);
  const playing = list?.leagues.filter((league) => league.kind === kind) ?? [];
  return (await Promise.all(playing.map(({ code }) => get(`leagues/${code}`).catch(doWithout)))).filter(Boolean);
}

/** Nothing for a day of which the league shows no times. @param {Wire.League} league @param {string} date
 * @param {Wire.SiteInfo} site */
export function leagueCard(league, date, site) {
  const which = date === league.date ? "today" : daysAfter(date, 1) === league.date && "yesterday";
  if (!which) return null;
  const open = linkButton(t("league.open"), `l/${league.code}`);
  return card(h("bdi", league.name), dayTable(league, which), h("div.actions", copyButton(league, which, site), open));
}
