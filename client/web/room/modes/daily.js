// The daily puzzle's start screen and its result.

import { leagueCard, loadLeagues } from "../../league/after-daily.js";
import { carryOn } from "../../play/carry-on.js";
import { doWithout, get } from "../../site/api.js";
import { dailyPage, timeToBeat } from "../../site/dailies.js";
import { rich, t } from "../../site/language.js";
import { openDaily } from "../../site/open-room.js";
import { loadSite } from "../../site/server-time.js";
import { boardTable } from "../../view/board-table.js";
import { button, linkButton, primary } from "../../view/controls.js";
import { dayTurn } from "../../view/day-turn.js";
import { h } from "../../view/dom.js";
import { day, dotted, puzzleName, seconds, time } from "../../view/format.js";
import { card, dock, heading } from "../../view/frame.js";
import { DAY_MS } from "../../view/live-clock.js";
import { toast } from "../../view/notices.js";
import { keepFresh } from "../../view/refresh.js";
import { share } from "../../view/share.js";
import { liveStreak, streakWarning } from "../../view/streak.js";
import { ownResult } from "../parts/own-result.js";
import { roundActions } from "../parts/results.js";

export const playTitle = "daily.short";

/** The streak, the day's board and the player's leagues, once the result is saved.
 * @type {{history: Wire.DailyHistory, board: Wire.BoardPage, leagues: Wire.League[]} | null} */
let standing = null;
let refreshing = false;

/** @param {Wire.State} state */
const kindOf = (state) => state.kind ?? "classic";

/** @param {Room} room */
export async function onchange(room) {
  if (!refreshing) {
    refreshing = true;
    const load = async () => {
      room.site = await loadSite();
      await loadStanding(room);
    };
    keepFresh(load, () => room.site.day_ends_at, Infinity);
  }
  if (!standing) await loadStanding(room).catch(doWithout);
}

/** @param {Room} room */
async function loadStanding({ state }) {
  if (!state.you?.saved) return;
  const kind = kindOf(state);
  const [history, board, leagues] = await Promise.all([
    get("daily", { kind, month: "none" }),
    get("boards/daily", { kind, date: state.date, limit: 10 }),
    loadLeagues(kind),
  ]);
  standing = { history, board, leagues };
}

/** If the day has turned, the start screen promised a ranked attempt that this no longer is. @param {Room} room */
async function start(room) {
  const shownOn = room.site.today;
  room.site = await loadSite();
  if (room.site.today === shownOn) await room.start();
  else toast(t("daily.day_turned"), "alert");
}

/** @param {Room} room */
export function lobby(room) {
  const { state, site } = room;
  const [date, kind] = [state.date ?? site.today, kindOf(state)];
  const toBeat = timeToBeat(kind, date);
  const daysAgo = (Date.parse(site.today) - Date.parse(date)) / DAY_MS;
  const title = heading(t("daily.title", { kind }), dotted(day(date), puzzleName(state.settings)));
  const startDock = dock(primary(t("action.start"), () => start(room)));
  if (state.next_puzzle?.origin === "carried_on") {
    const streak = daysAgo <= 1 && ` ${t("daily.keeps_streak")}`;
    return [title, card(null, h("p", t("daily.as_left"), streak)), startDock];
  }
  const earlier = daysAgo === 1 ? t("daily.yesterday") : t("daily.earlier");
  return [
    title,
    toBeat && h("p.card.spread", t("daily.time_to_beat"), h("b.big", time(toBeat))),
    card(
      null,
      h("p", daysAgo ? earlier : t("daily.one_attempt")),
      h("p", rich("daily.clock_runs", { b: (text) => h("strong", text) })),
      daysAgo ? button(t("daily.play_today_instead"), () => openDaily(kind)) : h("p.muted", dayTurn(site)),
    ),
    startDock,
  ];
}

/** It gives nothing of the grid away. @param {Room} room @param {number} timeMs */
function shareText({ state, site }, timeMs) {
  const { date, you, terms } = state;
  const [kind, secondTry] = [kindOf(state), terms?.origin === "carried_on"];
  const rank = standing?.board.you?.rank;
  const streak = standing && liveStreak(standing.history);
  // The figures of a second try leave the first one out, so they would flatter.
  const result = secondTry
    ? [t("daily.second_try")]
    : [
        time(timeMs),
        you?.hints ? t("count.hints", { count: you.hints }) : t("daily.no_hints"),
        you?.mistakes && t("count.mistakes", { count: you.mistakes }),
        rank && t("daily.rank", { rank, total: standing?.board.total }),
      ];
  const link = `${site.base_url}daily?kind=${kind}&date=${date}${secondTry ? "" : `&beat=${timeMs}`}`;
  return [
    t("daily.shared", { kind, date }),
    dotted(...result, streak && t("streak.days", { count: streak })),
    link,
  ].join("\n");
}

/** How the reader did against the time in a friend's link. @param {Wire.State} state @param {number} timeMs */
function againstFriend(state, timeMs) {
  const toBeat = state.terms?.origin !== "carried_on" && timeToBeat(kindOf(state), state.date);
  if (!toBeat || toBeat === timeMs) return null;
  const facts = { time: time(toBeat), margin: seconds(Math.abs(toBeat - timeMs)) };
  return h("p.card", t(timeMs < toBeat ? "daily.beat_friend" : "daily.missed_friend", facts));
}

/** @param {Room} room */
export function results(room) {
  const { seat, site } = room;
  const { date, round_id: roundId } = room.state;
  const timeMs = seat?.time_ms;
  const earlierDays = linkButton(t("daily.earlier_days"), dailyPage(kindOf(room.state)), "plain");
  if (seat && roundId && timeMs == null) {
    return [
      ownResult(room),
      card(null, h("p", t("daily.attempt_used"), " ", dayTurn(site))),
      earlierDays,
      dock(primary(t("daily.finish_unranked"), () => carryOn(roundId))),
    ];
  }
  return [
    ownResult(room),
    timeMs != null && againstFriend(room.state, timeMs),
    date && standing?.leagues.map((league) => leagueCard(league, date, site)),
    standing &&
      card(
        t("streak.title", { count: liveStreak(standing.history) }),
        streakWarning(standing.history, site, kindOf(room.state)),
        h("p.muted", t("streak.best_is", { count: standing.history.best_streak }), " ", dayTurn(site)),
      ),
    standing && date && card(day(date), boardTable(standing.board, time, t("daily.nobody_that_day"))),
    roundActions(room),
    earlierDays,
    timeMs != null &&
      dock(primary(t("daily.share"), () => share(t("column.result"), { text: shareText(room, timeMs) }))),
  ];
}
