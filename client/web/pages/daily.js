// A daily puzzle's own page: today's, the streak, and the archive as a calendar. A friend's link leads on to its day.

import { get, post } from "../site/api.js";
import { dailyPage, setTimeToBeat } from "../site/dailies.js";
import { identity } from "../site/identity.js";
import { t } from "../site/language.js";
import { goTo, replacePage } from "../site/navigation.js";
import { openDaily } from "../site/open-room.js";
import { isRoomKept, loadSite } from "../site/server-time.js";
import { boardTable } from "../view/board-table.js";
import { button, iconButton, linkButton, primary } from "../view/controls.js";
import { dayTurn } from "../view/day-turn.js";
import { openDialog } from "../view/dialog.js";
import { h } from "../view/dom.js";
import { day, number, time } from "../view/format.js";
import { card, frame, heading } from "../view/frame.js";
import { nameField } from "../view/name-field.js";
import { loadFresh } from "../view/refresh.js";
import { show } from "../view/screen.js";
import { segments } from "../view/segments.js";
import { liveStreak, streakWarning } from "../view/streak.js";
import { tallies } from "./tallies.js";
import { todaysDaily } from "./today.js";

const FIRST_MONTH = "2020-01";
/** @returns {[Wire.DailyKind, string][]} */
const kinds = () => [
  ["classic", "10×10"],
  ["mini", t("boards.name.mini")],
];

const asked = new URLSearchParams(location.search);
const kind = asked.get("kind") === "mini" ? "mini" : "classic";
const boardPage = `boards?board=${kind === "mini" ? "mini" : "daily"}`;

/** The month follows today until the reader turns the calendar. @type {string | null} */
let turnedTo = null;

/** @param {string} month @returns {Promise<Wire.DailyHistory> | null} */
const loadHistory = (month) => identity && get("daily", { kind, month });

async function load() {
  const loading = loadSite();
  /** @type {[Wire.SiteInfo, Wire.BoardPage, Wire.DailyHistory | null]} */
  const [site, board, history] = await Promise.all([
    loading,
    get("boards/daily", { kind, limit: 10 }),
    loading.then(({ today }) => loadHistory(turnedTo ?? today.slice(0, 7))),
  ]);
  return { site, board, history };
}

/** A newcomer is asked first, since playing signs them up. @param {string} date */
async function followSharedLink(date) {
  const toBeat = Number(asked.get("beat"));
  const hasTime = Number.isSafeInteger(toBeat) && toBeat > 0;
  if (hasTime) setTimeToBeat(kind, date, toBeat);
  if (identity) return replacePage(`r/${(await post("daily", { kind, date })).code}`);
  show(() =>
    frame(
      h(
        "form.centred.stack",
        { onsubmit: () => openDaily(kind, date) },
        heading(
          hasTime ? t("daily.dare", { time: time(toBeat) }) : t("daily.title", { kind }),
          t("daily.of_day", { kind, day: day(date) }),
        ),
        nameField(),
        h("button.primary", t("daily.play_it")),
        h("a", { href: "learn", target: "_blank" }, t("daily.learn_first")),
      ),
    ),
  );
}

export async function open() {
  const date = asked.get("date");
  if (date && Date.parse(date)) return followSharedLink(date);
  const data = await loadFresh(load, ({ site }) => site.day_ends_at);
  /** @param {string} month */
  const turnTo = async (month) => {
    data.history = await loadHistory(month);
    turnedTo = month;
  };
  show(() => {
    const { site, board, history } = data;
    const solved = new Map(history?.solved.map((daily) => [daily.date, daily]));
    const today = todaysDaily(data, kind);
    return frame([
      heading(t("daily.title", { kind }), [t("daily.about", { kind }), " ", dayTurn(site)]),
      segments(t("puzzle.title"), kinds(), kind, (other) => goTo(dailyPage(other))),
      nameField(),
      today.status && h("p", today.status),
      primary(today.label, today.act),
      streakWarning(history, site, kind),
      history &&
        tallies({
          "streak.label": liveStreak(history),
          "streak.best": history.best_streak,
          "column.solved": history.total ?? solved.size,
        }),
      card(
        t("daily.todays_board"),
        boardTable(board, time, t("boards.unsolved")),
        h("a", { href: boardPage }, t("daily.whole_board")),
      ),
      card(t("daily.earlier_days"), h("p.muted", t("daily.archive_note")), calendar(site, solved, turnTo)),
    ]);
  });
}

/** The result of a daily whose room may have expired. @param {Wire.SolvedDaily} result */
function showOldResult({ date, time_ms: timeMs, ranked }) {
  openDialog(day(date), () => [
    h("p", t("daily.old_result", { time: time(timeMs), ranked })),
    linkButton(t("daily.that_board"), `${boardPage}&date=${date}`),
  ]);
}

/** @param {Wire.SiteInfo} site @param {Map<string, Wire.SolvedDaily>} solved @param {(month: string) => unknown} turnTo */
function calendar(site, solved, turnTo) {
  const { today } = site;
  const [year, month] = (turnedTo ?? today).split("-").map(Number);
  const dateOf = (/** @type {number} */ monthsOn, /** @type {number} */ dayOfMonth) =>
    new Date(Date.UTC(year, month - 1 + monthsOn, dayOfMonth));
  const text = (/** @type {Date} */ date) => date.toISOString().slice(0, 10);
  /** @param {"back" | "next"} name @param {string} label @param {number} monthsOn */
  const turn = (name, label, monthsOn) => {
    const next = text(dateOf(monthsOn, 1)).slice(0, 7);
    const exists = next >= FIRST_MONTH && next <= today;
    return iconButton(name, label, () => exists && turnTo(next), { "aria-disabled": !exists });
  };
  const blanks = (dateOf(0, 1).getUTCDay() + 6) % 7;
  const weekdays = Array.from({ length: 7 }, (_, index) =>
    h("small.muted", day(text(dateOf(0, 1 - blanks + index)), { weekday: "narrow" })),
  );
  const days = Array.from({ length: dateOf(1, 0).getUTCDate() }, (_, index) => {
    const date = text(dateOf(0, index + 1));
    const result = solved.get(date);
    const open = () =>
      result && !isRoomKept(result.finished_at, site) ? showOldResult(result) : openDaily(kind, date);
    return button([number(index + 1), result && h("small", "✓")], open, {
      key: date,
      class: result && "tinted",
      disabled: date > today,
      "aria-current": date === today ? "date" : null,
      "aria-label": result ? t("daily.day_solved", { day: day(date), time: time(result.time_ms) }) : day(date),
    });
  });
  return [
    h(
      "div.spread",
      turn("back", t("daily.previous_month"), -1),
      h("h3", day(text(dateOf(0, 1)), { month: "long", year: "numeric" })),
      turn("next", t("daily.next_month"), 1),
    ),
    h(
      "div.calendar",
      weekdays,
      Array.from({ length: blanks }, () => h("span")),
      days,
    ),
  ];
}
