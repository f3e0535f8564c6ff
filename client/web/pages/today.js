// Where the player stands with today's daily, for the home page and the daily's own.

import { carryOn } from "../play/carry-on.js";
import { doWithout, get } from "../site/api.js";
import { identity } from "../site/identity.js";
import { t } from "../site/language.js";
import { openDaily } from "../site/open-room.js";
import { serverNow } from "../site/server-time.js";
import { time } from "../view/format.js";

/** @typedef {{site: Wire.SiteInfo, board: Wire.BoardPage | null, history: Wire.DailyHistory | null}} Day */

/** @param {Day} day @param {Wire.DailyKind} kind
 * @returns {{status: string, label: string, act: () => unknown, solved?: boolean}} */
export function todaysDaily({ site, board, history }, kind) {
  const unplayed = { status: "", label: t("today.play", { kind }), act: () => openDaily(kind) };
  // After midnight, all that is known is about yesterday until the server answers again.
  if (!history || serverNow() >= site.day_ends_at) return unplayed;
  const { today } = history;
  if (!today || today.status === "finished") {
    const own = board?.you;
    const status = own
      ? t("today.placed", { time: time(own.value), place: own.rank, total: board.total })
      : t("today.solved");
    return { ...unplayed, status, label: t("today.result", { kind }), solved: true };
  }
  const givenUp = today.status === "gave_up" || today.status === "timed_out" ? today.round_id : null;
  if (givenUp || !today.ranked) {
    const act = givenUp ? () => carryOn(givenUp) : unplayed.act;
    return { status: t("today.gave_up"), label: t("daily.finish_unranked"), act };
  }
  if (today.status === "racing")
    return { ...unplayed, status: t("play.clock_running"), label: t("today.continue", { kind }) };
  return unplayed;
}

/** Where a returning player stands. What cannot be loaded is null. @param {Wire.DailyKind} kind
 * @returns {Promise<Omit<Day, "site">>} */
export async function loadOwnDay(kind) {
  const own = (/** @type {string} */ path) => identity && get(path, { kind, limit: 1, month: "none" }).catch(doWithout);
  const [history, board] = await Promise.all([own("daily"), own("boards/daily")]);
  return { history, board };
}
