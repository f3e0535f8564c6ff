// A round as it is seen by spectators, and by players who are done.

import { gallery } from "../../grid/gallery.js";
import { cellAt, flatten } from "../../grid/rules.js";
import { rich, t } from "../../site/language.js";
import { h } from "../../view/dom.js";
import { cellName, clock, puzzleName, time } from "../../view/format.js";
import { heading } from "../../view/frame.js";
import { liveClock, timeUntil } from "../../view/live-clock.js";
import { isScripted, nameText } from "../../view/names.js";
import { debriefView } from "../parts/finish.js";
import { lane, lanes, roundFacts, timeLeft } from "../parts/lanes.js";
import { listedNames, savedNote } from "../parts/results.js";
import { sittingOutText } from "../parts/round-name.js";

/** @param {Room} room */
export function watchView(room) {
  const { state, seat } = room;
  const { puzzle, terms } = state;
  const title =
    seat?.time_ms != null
      ? t("results.solved_in", { time: time(seat.time_ms) })
      : seat?.status === "gave_up"
        ? t("watch.you_gave_up")
        : liveText(state);
  const subtitle =
    sittingOutText(state) || (seat && [savedNote(room), !state.waiting && ` ${t("watch.results_follow")}`]);
  const shown = puzzle && Object.keys(room.grids).length > 0;
  return [
    h(
      "div.scoreboard",
      heading(title, subtitle),
      roundClock(room),
      roundFacts(room, terms && puzzleName(terms), timeLeft(room), delayText(state)),
      h("p.leader", leaderText(room)),
    ),
    debriefView(room),
    waitingNote(room),
    commentary(room),
    shown ? gallery(puzzle, tiles(room, puzzle), room) : lanes(room),
  ];
}

/** @param {Wire.State} state */
export const liveText = (state) => t(state.delay_ms ? "watch.late" : "watch.live");

/** @param {Wire.State} state */
export const delayText = ({ delay_ms: delayMs }) =>
  delayMs !== undefined && t("watch.delayed", { time: clock(delayMs) });

/** Finishers by time, then the others by cells filled. @param {Wire.Seat} a @param {Wire.Seat} b */
export const byProgress = (a, b) =>
  (a.time_ms ?? Number.MAX_VALUE) - (b.time_ms ?? Number.MAX_VALUE) || b.filled - a.filled;

/** Names the disconnected players who keep the round open. @param {Room} room */
export function waitingNote({ state: { waiting, players } }) {
  if (!waiting) return null;
  const names = listedNames(
    waiting.players.map((player) => nameText(player, players)),
    waiting.count,
  );
  return h("p.warning", rich("watch.waiting", { names, clock: timeUntil(waiting.until) }));
}

/** In a game alone this is the player's own clock, with their pauses and penalties. @param {Room} room */
export function roundClock({ state }) {
  const { player_clock: own, starts_at: startsAt } = state;
  /** @param {number} now */
  const elapsedMs = (now) => (own ? own.clock_ms + (own.running ? now - state.now : 0) : now - (startsAt ?? now));
  return h(
    "div.clock",
    liveClock((now) => clock(elapsedMs(now))),
  );
}

/** @param {Room} room */
export function leaderText(room) {
  if (room.state.player_clock?.running === false) return t("play.paused");
  const [first, second] = room.racers
    .filter((seat) => seat.status === "racing" || seat.status === "finished")
    .sort(byProgress);
  if (!second) return "";
  if (first.time_ms === null && first.filled === second.filled) return t("watch.level");
  if (room.sharesGrid(first.id)) return room.teamOf(first.id) ? t("team.you_lead") : t("watch.you_lead");
  return rich("watch.leads", { name: h("bdi", room.racerName(first.id)) });
}

/** @param {Room} room @param {Wire.Puzzle} puzzle @returns {import("../../grid/gallery.js").Tile[]} */
function tiles(room, puzzle) {
  return room.racers.map((seat) => {
    const line = room.commentary.find(
      ({ player }) => player === seat.id || (room.teamOf(player) ?? -1) === room.teamOf(seat.id),
    );
    const own = room.sharesGrid(seat.id) && room.editor?.run.grid;
    return {
      id: seat.id,
      name: room.racerName(seat.id) ?? "",
      caption: lane(room, seat),
      grid: own || flatten(room.grids[seat.id] ?? puzzle.grid),
      target: line && cellAt(puzzle, line.cell),
    };
  });
}

/** @param {Room} room @param {Wire.Commentary} line */
function remark(room, { player, cell, technique }) {
  const facts = { name: room.racerName(player) ?? t("name.someone"), cell: cellName(cell), technique };
  return t(technique ? "commentary.stuck" : "commentary.wrong_digit", facts);
}

/** For those who see the digits. It takes up its space even when empty, so that the grids below do not jump.
 * @param {Room} room */
export function commentary(room) {
  const lines = room.commentary.slice(-3).reverse();
  const silence = h("p.muted", t("commentary.silence"));
  return (
    room.seesDigits &&
    room.state.players.some((seat) => seat !== room.seat && !isScripted(seat)) &&
    h(
      "div.commentary",
      { role: "log" },
      lines.length ? lines.map((line) => h("p", { key: line.player }, remark(room, line))) : silence,
    )
  );
}
