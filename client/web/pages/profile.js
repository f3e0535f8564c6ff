// The player's own page: their record, their name, and the ways to move or erase their identity.

import { leaguesCard } from "../league/list.js";
import { get } from "../site/api.js";
import { formerIdentity, identity, switchTo } from "../site/identity.js";
import { rich, t } from "../site/language.js";
import { reload } from "../site/navigation.js";
import { isRetained, loadSite } from "../site/server-time.js";
import { button } from "../view/controls.js";
import { h } from "../view/dom.js";
import { dotted, moment, puzzleName, size, time } from "../view/format.js";
import { card, deadEnd, frame, heading } from "../view/frame.js";
import { unknownPlayerText } from "../view/name-field.js";
import { preferenceFields } from "../view/preference-fields.js";
import { loadFresh } from "../view/refresh.js";
import { show } from "../view/screen.js";
import { liveStreak, streakWarning } from "../view/streak.js";
import { identityCard } from "./identity-card.js";
import { ownRoomCards } from "./own-rooms.js";
import { latestSide, loadTimes, ratingCard, timesCard } from "./progress.js";
import { tallies } from "./tallies.js";
import { unfinishedCard } from "./unfinished.js";

async function load() {
  /** @type {[Wire.Me, Wire.Profile, Wire.SiteInfo]} */
  const [me, profile, site] = await Promise.all([get("me"), get("me/profile"), loadSite()]);
  return { me, profile, site };
}

export async function open() {
  if (!identity) {
    const text = t("profile.none_text");
    return show(() => deadEnd(t("profile.none"), unknownPlayerText() || text));
  }
  const [data, former] = await Promise.all([loadFresh(load, ({ site }) => site.day_ends_at), formerIdentity()]);
  const times = await loadTimes(latestSide(data.profile));
  show(() => {
    const { me, profile, site } = data;
    const games = profile.recent.map((game) => recentGame(game, site));
    return frame([
      heading(me.name),
      former && switchOffer(former),
      me.held && h("p.warning", rich("held.profile", { link: (text) => h("a", { href: "privacy" }, text) })),
      tallies({ "column.solved": me.solved, "streak.label": liveStreak(me), "streak.best": me.best_streak }),
      streakWarning(me, site, "classic"),
      unfinishedCard(profile),
      leaguesCard(profile.leagues),
      ownRoomCards(profile),
      ratingCard(me, profile),
      timesCard(times),
      listCard(t("profile.best_times"), profile.best_times.map(bestTime), t("profile.no_best_times")),
      listCard(t("profile.recent"), games, t("profile.no_recent")),
      card(t("preferences.title"), preferenceFields()),
      identityCard(data),
    ]);
  });
}

/** @param {Wire.Identity} former */
const switchOffer = (former) =>
  h(
    "div.warning.spread",
    h("p", rich("profile.also_played", { name: h("bdi", former.name) })),
    button(t("profile.switch"), () => switchTo(former).then(reload)),
  );

/** @param {string} title @param {View[]} items @param {string} whenEmpty */
const listCard = (title, items, whenEmpty) => card(title, items.length ? h("ul.rows", items) : h("p.muted", whenEmpty));

/** @param {Wire.BestTime} best */
const bestTime = (best) =>
  h(
    "li.spread",
    h("a", { href: `boards?date=all&size=${best.width}x${best.height}` }, size(best)),
    h("span.figure", time(best.time_ms)),
  );

/** @param {Wire.Game} game @param {Wire.SiteInfo} site */
function recentGame(game, site) {
  const facts = [
    moment(game.finished_at),
    game.together && t("team.together"),
    game.hints && t("count.hints", { count: game.hints }),
    game.mistakes && t("count.mistakes", { count: game.mistakes }),
  ];
  const title = `${t(`mode.${game.kind === "mini" ? "mini" : game.mode}`)}, ${puzzleName(game)}`;
  const link = isRetained(game.finished_at, site) ? h("a", { href: `replay/${game.round_id}` }, title) : title;
  return h("li.spread", h("p.about", link, h("small.muted", dotted(...facts))), h("span.figure", time(game.time_ms)));
}
