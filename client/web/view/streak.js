// A streak of dailies, and the warning that one is about to be lost.
import { t } from "../site/language.js";
import { openDaily } from "../site/open-room.js";
import { serverNow } from "../site/server-time.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { DAY_MS } from "./live-clock.js";

/** @typedef {Pick<Wire.Me, "streak" | "streak_broken" | "streak_to_save">} Streak */

/** The streak to show. One that missed yesterday counts again only once it is saved. @param {Streak} streak */
export const liveStreak = ({ streak, streak_broken: broken }) => (broken ? 0 : streak);

/** @param {Streak | null | undefined} streak @param {Wire.SiteInfo} site @param {Wire.DailyKind} kind */
export function streakWarning(streak, site, kind) {
  if (!streak?.streak_to_save || serverNow() >= site.day_ends_at) return null;
  const yesterday = new Date(Date.parse(site.today) - DAY_MS).toISOString().slice(0, 10);
  return h(
    "div.warning.spread",
    h("p", t("streak.missed", { kind, days: streak.streak_to_save })),
    button(t("streak.play_missed", { kind }), () => openDaily(kind, yesterday)),
  );
}
