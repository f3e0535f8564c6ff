// The heading of a game alone that has ended.
import { rich, t } from "../../site/language.js";
import { h } from "../../view/dom.js";
import { puzzleName, time } from "../../view/format.js";
import { heading } from "../../view/frame.js";
import { debriefView } from "./finish.js";
import { savedNote } from "./results.js";

/** @param {Room} room */
export function ownResult(room) {
  const { you, terms, host } = room.state;
  const timeMs = (room.seat ?? room.seatOf(host))?.time_ms;
  const help =
    you &&
    terms?.assists &&
    `, ${t("count.hints", { count: you.hints })}, ${t("count.mistakes", { count: you.mistakes })}`;
  const solved = terms?.origin === "carried_on" ? "results.carried_on" : "results.solved_in";
  return [
    heading(timeMs == null ? t("results.not_solved") : t(solved, { time: time(timeMs) }), [
      terms && puzzleName(terms),
      help,
      ". ",
      savedNote(room),
    ]),
    you && timeMs != null && stoppedNote(you, timeMs),
    debriefView(room),
  ];
}

/** Says why the clock on the page, the result and the fastest board can differ.
 * @param {Wire.You} you @param {number} timeMs */
function stoppedNote({ stopped_ms: stoppedMs, boards }, timeMs) {
  const total = h("strong", time(timeMs + stoppedMs));
  return (
    stoppedMs > 0 &&
    h(
      "p.warning",
      t("results.stopped", { time: time(stoppedMs) }),
      boards.includes("fastest") && [" ", rich("results.stopped_counts", { total })],
    )
  );
}
