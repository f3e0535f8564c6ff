// Everyone's progress in a round.

import { emptyCount } from "../../grid/rules.js";
import { rich, t } from "../../site/language.js";
import { h } from "../../view/dom.js";
import { listed, ordinal, time } from "../../view/format.js";
import { timeUntil } from "../../view/live-clock.js";
import { hue, meter } from "../../view/meter.js";
import { isScripted, nameTag } from "../../view/names.js";
import { cutText, roundName, sittingOutText } from "./round-name.js";

const LIMIT_WORTH_SHOWING_MS = 20 * 60_000;

/** The reader's own is counted on the device, so that it works offline. @param {Room} room @param {Wire.Seat} seat */
function progressOf(room, seat) {
  const total = room.state.puzzle ? emptyCount(room.state.puzzle) : 0;
  const own = room.sharesGrid(seat.id) && room.editor?.run;
  const filled = seat.status === "finished" ? total : own ? own.filled : seat.filled;
  return { filled, total, share: total ? filled / total : 0 };
}

/** @param {Room} room @param {Wire.Seat} seat */
function progressText(room, seat) {
  if (seat.time_ms !== null) return time(seat.time_ms);
  if (seat.status === "gave_up") return t("tag.gave_up");
  const { filled, total } = progressOf(room, seat);
  return `${filled}/${total}`;
}

/** @param {Room} room @param {Wire.Seat} seat @param {View[]} marks */
export function seatName(room, seat, ...marks) {
  const away = !seat.connected && !isScripted(seat);
  const headStart =
    room.state.phase !== "lobby" && seat.head_start > 0 && t("tag.cells_ahead", { count: seat.head_start });
  return nameTag(
    seat,
    room.state.roster ?? room.state.players,
    seat.id === room.state.you?.id && t("tag.you"),
    away && t("tag.away"),
    headStart,
    ...marks,
  );
}

/** @param {Wire.Seat} seat */
export const nextRoundMarks = (seat) => [
  seat.ready && !isScripted(seat) && t("tag.ready"),
  seat.head_start_by_hand ? t("tag.next_round", { count: seat.head_start_by_hand }) : null,
];

/** For one of `room.racers`: their name, or their team's with its members. @param {Room} room @param {Wire.Seat} seat */
export function racerTag(room, seat) {
  const team = room.teamOf(seat.id);
  if (!team) return seatName(room, seat);
  const members = room.seats.filter(({ id }) => room.teamOf(id) === team).map(({ id }) => room.nameOf(id) ?? "");
  return h(
    "span.name",
    room.racerName(seat.id),
    " ",
    room.sharesGrid(seat.id) ? h("span.tag", t("tag.you")) : h("bdi.muted", listed(members)),
  );
}

/** @param {Room} room @param {Wire.Seat} seat */
export const lane = (room, seat) =>
  meter(racerTag(room, seat), progressText(room, seat), progressOf(room, seat).share, room.laneOf(seat.id));

/** @param {Room} room */
export function lanes(room) {
  const items = room.racers.map((seat) => h("li.lane", { key: seat.id, class: seat.status }, lane(room, seat)));
  return h("ul.lanes", { "aria-label": t("race.lanes") }, items);
}

/** All the lanes on one line, for a phone, where the lanes themselves are below the fold. @param {Room} room */
export function track(room) {
  // Strangers must be named, and a quick race has few enough.
  if (room.offers.quick) {
    const rivals = room.seats.filter((seat) => seat.status !== "waiting");
    const item = (/** @type {Wire.Seat} */ seat) =>
      h(
        "div.lane",
        { key: seat.id },
        meter(seatName(room, seat), "", progressOf(room, seat).share, room.indexOf(seat.id)),
      );
    return h("div.track.named", { "aria-hidden": true }, rivals.map(item));
  }
  const marker = (/** @type {Wire.Seat} */ seat) =>
    h("i", {
      key: seat.id,
      class: `${hue(room.laneOf(seat.id))} ${room.sharesGrid(seat.id) ? "own" : ""}`,
      vars: { share: progressOf(room, seat).share },
    });
  return h("div.track", { "aria-hidden": true }, room.racers.map(marker));
}

/** The reader's place just now. It is drawn anew when it changes, so that it can pop. @param {Room} room */
export function livePlace({ overtaking: { place, latest } }) {
  const mood = latest && (latest.gained ? "gained" : "lost");
  return place && [h("b.place", { key: `place ${place}`, class: mood }, ordinal(place))];
}

/** The time to the round's end, once that is near. @param {Room} room */
export function timeLeft({ state: { ends_at: endsAt, now } }) {
  return (
    endsAt !== null && endsAt - now < LIMIT_WORTH_SHOWING_MS && rich("round.time_left", { clock: timeUntil(endsAt) })
  );
}

/** The reader's round and place in a tournament, and the number watching. @param {Room} room @param {View[]} more */
export function roundFacts({ state }, ...more) {
  const { tournament, you, watching } = state;
  const facts = [
    tournament && roundName(state),
    you?.place &&
      !sittingOutText(state) &&
      t("round.place", { place: you.place, total: tournament?.stayed ?? state.entrants }),
    cutText(state),
    ...more,
    watching > 0 && t("round.watching", { count: watching }),
  ];
  return h(
    "p.facts.muted",
    facts.map((fact) => fact && h("span", fact)),
  );
}
