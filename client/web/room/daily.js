// The daily puzzle's start screen and its result.
import { doWithout, get } from "../site/api.js";
import { dayTurn } from "../site/days.js";
import { serverNow } from "../site/server-time.js";
import { boardTable } from "../view/board-table.js";
import { linkButton, primary } from "../view/controls.js";
import { h } from "../view/dom.js";
import { count, day, puzzleName, time } from "../view/format.js";
import { card, heading } from "../view/frame.js";
import { share } from "../view/share.js";
import { afterwards } from "./outcome.js";
import { verdict } from "./solo.js";

/** Known once the result is saved. @type {{me: Wire.Me, board: Wire.BoardPage} | null} */
let standing = null;

/** @param {Room} room */
export async function arrive({ state }) {
  if (!state.you?.saved || standing) return;
  const answers = await Promise.all([get("me"), get("boards/daily", { date: state.date, limit: 10 })]).catch(doWithout);
  if (answers) standing = { me: answers[0], board: answers[1] };
}

/** @param {Room} room */
export function lobby({ state, site, socket }) {
  const { date, you, settings } = state;
  if (!you || !date) return heading("Not started yet", "The grid appears here when the player starts.");
  const yesterday = Date.parse(site.today) - Date.parse(date) === 86_400_000;
  const earlier = yesterday
    ? "Yesterday's puzzle is unranked, but still keeps your streak."
    : "An earlier day's puzzle is unranked.";
  // Once the day has turned, what this screen promises no longer holds.
  const start = () => (serverNow() >= site.day_ends_at ? location.reload() : socket.ask({ type: "start" }));
  return [
    heading("Daily puzzle", `${day(date)} · ${puzzleName(settings)}`),
    card(
      null,
      h("p", date === site.today ? "The same puzzle for everyone, with one ranked attempt." : earlier),
      h(
        "p",
        h("strong", "The clock does not stop."),
        " It runs from Start until you solve it, even if you close this page.",
      ),
      h("p.muted", dayTurn(site)),
    ),
    h("div.dock", primary("Start", start)),
  ];
}

/** Gives nothing of the grid away. @param {Room} room @param {number} timeMs */
function shareText({ state: { date, you }, site }, timeMs) {
  const rank = standing?.board.you?.rank;
  const facts = [
    time(timeMs),
    you?.hints ? count(you.hints, "hint") : "no hints",
    you?.mistakes && count(you.mistakes, "mistake"),
    rank && `#${rank} of ${standing?.board.total}`,
    standing?.me.streak && `${standing.me.streak}-day streak`,
  ];
  return `binrace daily ${date}\n${facts.filter(Boolean).join(" · ")}\n${site.base_url}daily`;
}

/** @param {Room} room */
export function results(room) {
  const timeMs = room.seat?.time_ms;
  const { date } = room.state;
  return [
    verdict(room),
    standing &&
      card(
        `Streak: ${count(standing.me.streak, "day")}`,
        h("p.muted", `Your best is ${standing.me.best_streak}. `, dayTurn(room.site)),
      ),
    standing && date && card(day(date), boardTable(standing.board, time, "Nobody solved it on its day.")),
    afterwards(room),
    linkButton("Earlier days", "daily", "plain"),
    timeMs != null &&
      h(
        "div.dock",
        primary("Share result", () => share("Result", { text: shareText(room, timeMs) })),
      ),
  ];
}
