// A race's lobby and results.

import { identity } from "../../site/identity.js";
import { rich, t } from "../../site/language.js";
import { preferences } from "../../site/preferences.js";
import { button, linkButton, primary } from "../../view/controls.js";
import { confirmed } from "../../view/dialog.js";
import { h } from "../../view/dom.js";
import { time } from "../../view/format.js";
import { card, dock, heading } from "../../view/frame.js";
import { isScripted } from "../../view/names.js";
import { debriefView } from "../parts/finish.js";
import { inviteCard } from "../parts/invite.js";
import { nextRound } from "../parts/next-round.js";
import { earlierRoundsCard, listedNames, ranking, roundActions, roundWinText, savedNote } from "../parts/results.js";
import { addComputerButton, ownNameNote, seatList, takeSeatButton } from "../parts/seats.js";

/** @param {Room} room */
export function lobby(room) {
  const { players, host, settings } = room.state;
  const { teams } = settings;
  const name = room.nameOf(host);
  const waiting = name ? t("race.waiting_for", { name }) : t("race.waiting_for_host");
  const about = teams ? t("team.about", { teams }) : t("race.about");
  const alone = players.length === 1 && h("p.muted", teams ? t("team.alone") : t("race.alone"));
  return [
    heading(
      settings.title ?? (teams ? t("team.title", { teams }) : t("mode.race")),
      room.isHost ? about : [teams > 0 && `${about} `, waiting],
    ),
    ownNameNote(room),
    room.isHost && inviteCard(room),
    card(t("puzzle.title"), nextRound(room)),
    room.teams?.card(),
    card(
      t("count.players", { count: players.length }),
      seatList(room),
      room.isHost && h("div.spread.wrap", alone, addComputerButton(room)),
    ),
    !room.isHost && [
      h("p.muted", rich("race.new_here", { link: (text) => h("a", { href: "learn", target: "_blank" }, text) })),
      inviteCard(room),
    ],
    dock(
      h("p.aside.muted", { "aria-hidden": true }, t("count.players", { count: players.length })),
      room.isHost ? startButton(room, t("action.start"), () => room.start()) : readyButton(room, t("race.ready")),
    ),
  ];
}

/** A round with nobody in it would use up a pasted puzzle.
 * @param {Room} room @param {string} label @param {() => unknown} start */
function startButton(room, label, start) {
  const anyone = room.state.players.some((seat) => seat.connected);
  return primary(anyone ? label : t("race.no_players"), start, { disabled: !anyone });
}

/** @param {Room} room @param {string} label */
function readyButton(room, label) {
  const { seat, socket } = room;
  if (!seat) return takeSeatButton(room, "primary");
  const toggle = () => socket.ask({ type: "ready", ready: !seat.ready });
  return button(seat.ready ? t("race.ready_waiting") : label, toggle, { class: !seat.ready && "primary" });
}

/** @param {Room} room */
export function results(room) {
  const { state, seat } = room;
  const title = roundWinText(room) || t("results.nobody");
  const place = state.you?.placing?.rank ?? 1;
  const facts = { time: time(seat?.time_ms ?? 0), place };
  const solved = state.terms?.teams
    ? room.racers.length > 1 && t("team.you_solved", facts)
    : t("race.you_solved", facts);
  const own = seat?.time_ms != null && [solved && ` ${solved}`, ` ${savedNote(room)}`];
  const boards = `boards?room=${room.code}&size=${state.terms?.width}x${state.terms?.height}`;
  return [
    heading(title, [t("race.round", { round: state.round }), own]),
    debriefView(room),
    card(null, ranking(room)),
    roundActions(room),
    card(t("round.next"), nextRound(room), room.isHost && h("div.row", addComputerButton(room))),
    room.teams?.card(),
    earlierRoundsCard(room),
    // The link holds the room's code.
    room.role === "player" && !preferences.hideLink && linkButton(t("race.room_boards"), boards, "plain"),
    rematchDock(room),
  ];
}

/** @param {Room} room */
function rematchDock(room) {
  const { seat, isHost } = room;
  const again = room.state.settings.teams === 1 ? t("team.again") : t("race.rematch");
  // Someone who played and is away now is probably reading the replay or their review.
  const rivals = room.state.players.filter(
    (other) => other.id !== identity?.id && !isScripted(other) && (other.connected || other.status !== "waiting"),
  );
  const names = (/** @type {Wire.Seat[]} */ seats) => listedNames(seats.map(({ id }) => room.nameOf(id) ?? ""));
  if (isHost && !(seat && rivals.length)) {
    const away = rivals.filter((other) => !other.connected);
    const consequence = t("race.start_without_text");
    const start = async () => {
      if (
        !away.length ||
        (await confirmed(t("race.start_without", { names: names(away) }), consequence, t("action.start")))
      )
        await room.start();
    };
    return dock(startButton(room, again, start));
  }
  const unready = rivals.filter((other) => !other.ready);
  return dock(
    seat?.ready &&
      unready.length > 0 &&
      h("p.footnote", { role: "status" }, t("race.waiting_names", { names: names(unready) })),
    readyButton(room, again),
    isHost && button(t("action.start_now"), () => room.start(), { class: "aside" }),
  );
}
