// Chooses a room's screen from its state.

import { playView } from "../play/view.js";
import { t } from "../site/language.js";
import { reload } from "../site/navigation.js";
import { iconButton } from "../view/controls.js";
import { h } from "../view/dom.js";
import { puzzleName } from "../view/format.js";
import { deadEnd, frame, heading } from "../view/frame.js";
import { liveClock } from "../view/live-clock.js";
import { isScripted } from "../view/names.js";
import { CLOSE } from "./model/socket.js";
import * as quick from "./modes/quick.js";
import { finishView } from "./parts/finish.js";
import { lanes, livePlace, roundFacts, seatName, timeLeft, track } from "./parts/lanes.js";
import { openMenu } from "./parts/menu.js";
import { roundName, sittingOutText } from "./parts/round-name.js";
import { watchView } from "./watch/view.js";

/**
 * What a file in `modes/` exports.
 * @typedef {object} Mode
 * @property {(room: Room) => View} lobby
 * @property {(room: Room) => View} results
 * @property {(room: Room) => unknown} [onchange] called after each `state` and `saved`
 * @property {(room: Room) => View} [whileWaiting] added for a player who is done before the others
 * @property {Key} [playTitle] shown above the grid in place of the puzzle's size
 */

/** A mode's screens in the site's frame, or a page that takes the whole screen in every phase.
 * @typedef {Mode | {page: (room: Room) => View, onchange?: undefined}} Screens */

/** @param {Room} room @param {Screens} screens */
export function roomView(room, screens) {
  const { closeCode, joined } = room.socket;
  if (closeCode) return closedView(room);
  if (!room.arrived) return joiningView(room);
  const notice = room.playing ? t("room.reconnecting_play") : t("room.reconnecting");
  return [
    "page" in screens ? screens.page(room) : phaseView(room, room.offers.quick ? quick : screens),
    h("div.link", { role: "status" }, !joined && h("p.reconnecting", notice)),
  ];
}

/** @param {Room} room @param {Mode} screens */
function phaseView(room, screens) {
  const { editor, offers } = room;
  const { phase, you, players, round_id: roundId } = room.state;
  const menuButton = iconButton("menu", t("menu.title"), () => void openMenu(room));
  if (editor?.run.racing) {
    const hasRivals = offers.shared || players.length > 1;
    const team = room.teams?.playParts(editor);
    const ownTrack = team && room.racers.length === 1 ? room.teams?.roster(true) : track(room);
    return playView(editor, {
      team,
      title: screens.playTitle ? t(screens.playTitle) : puzzleName(editor.run.state.terms),
      timeLeft: room.overtaking.latest?.text ?? timeLeft(room),
      place: livePlace(room),
      menuButton,
      togglePause: offers.pause && (() => room.togglePause()),
      rivals: hasRivals
        ? { track: ownTrack, lanes: [roundFacts(room), lanes(room), team && room.teams?.roster()] }
        : null,
    });
  }
  const lobby = you || offers.shared ? screens.lobby : notStartedView;
  const view = { lobby, countdown: countdownView, racing: watchView, results: screens.results }[phase];
  const more = phase === "racing" && screens.whileWaiting?.(room);
  const content = h("div.stack", { key: `${roundId} ${phase}` }, view(room), more);
  // A tournament's standings need the whole screen.
  const solved = editor?.run.solved && !(room.state.tournament && phase === "results") && editor.run;
  return frame(solved ? finishView(room, solved, content) : content, {
    tools: menuButton,
    wide: phase === "racing" || Boolean(solved),
  });
}

/** @param {Room} room */
function joiningView({ socket: { refusal, keepsFailing, serverAnswers } }) {
  const blocked = serverAnswers ? t("room.blocked") : t("room.no_signal");
  const cause = refusal?.message || (keepsFailing && blocked);
  return frame(h("div.centred.stack", heading(t("room.joining"), cause && t("room.trying_again", { cause }))));
}

const notStartedView = () => heading(t("room.not_started"), t("room.not_started_text"));

/** @param {Room} room */
function countdownView(room) {
  const { state, seat } = room;
  const { terms, tournament, starts_at: startsAt } = state;
  const seconds = liveClock((now) => String(Math.max(1, Math.ceil(((startsAt ?? now) - now) / 1000))));
  const headStart = seat?.head_start ? ` · ${t("room.start_ahead", { count: seat.head_start })}` : "";
  const title = tournament ? roundName(state) : t("room.get_ready");
  const rivals =
    room.offers.quick &&
    h(
      "ul.rows.card.rivals",
      room.seats.map((rival) => (rival.connected || isScripted(rival)) && h("li.spread", seatName(room, rival))),
    );
  return h(
    "div.centred.stack",
    heading(title, [
      terms && puzzleName(terms),
      headStart,
      seat?.team && terms?.teams !== 1 && ` · ${room.racerName(seat.id)}`,
    ]),
    h("div.countdown", seconds),
    sittingOutText(state) && h("p", sittingOutText(state)),
    rivals,
  );
}

/** @param {Room} room */
function closedView(room) {
  const { closeCode, refusal } = room.socket;
  const enter = (/** @type {string} */ label) => ({ label, act: () => room.enter() });
  // The door knows what else is open to the reader, and waits until they are let in.
  const toDoor = (/** @type {string} */ label) => ({ label, act: reload });
  switch (closeCode) {
    case CLOSE.seatTaken:
      return deadEnd(t("closed.elsewhere"), t("closed.elsewhere_text"), enter(t("closed.play_here")));
    case CLOSE.kicked:
      return deadEnd(t("barrier.removed.title"), t("closed.removed_text"), toDoor(t("closed.wait")));
    case CLOSE.left:
      if (room.arrived && room.offers.quick) return frame(h("div.centred", heading(t("closed.next_race"))));
      return deadEnd(t("closed.left"), t("closed.left_text"), toDoor(t("closed.join_again")));
    default: {
      const title =
        room.role === "player"
          ? t("closed.cannot_join")
          : t(room.arrived ? "closed.watch_ended" : "closed.cannot_watch");
      return deadEnd(title, refusal?.message ?? t("closed.turned_away"), toDoor(t("action.try_again")));
    }
  }
}
