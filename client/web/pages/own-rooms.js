// The clubs and rooms that a player can go back to, from any device.

import { t } from "../site/language.js";
import { linkButton } from "../view/controls.js";
import { h } from "../view/dom.js";
import { dotted, moment, puzzleName } from "../view/format.js";
import { card } from "../view/frame.js";

/** @param {Wire.RoomSummary} room */
const roomName = ({ host, mode, settings }) =>
  h("bdi", settings.title ?? (host ? t("rooms.of_host", { name: host.name, mode }) : t("rooms.hostless", { mode })));

/** A room in a list. @param {Wire.RoomSummary} room @param {View[]} links */
export function roomRow(room, ...links) {
  const { phase, settings, terms, connected } = room;
  const racing = phase === "countdown" || phase === "racing";
  const players = connected ? t("count.players", { count: connected }) : t("rooms.empty");
  const facts = dotted(
    puzzleName((racing && terms) || settings),
    players,
    racing ? t("rooms.racing") : connected && t("rooms.waiting"),
  );
  return h("li.spread", h("p.about", roomName(room), h("small.muted", facts)), h("div.row.tight.small", links));
}

/** @param {Wire.RoomSummary} room */
function clubRow(room) {
  const { code, settings, entrants } = room;
  const start = settings.starts_at ? moment(settings.starts_at) : t("profile.no_start");
  return h(
    "li.spread",
    h("p.about", roomName(room), h("small.muted", dotted(start, t("count.entrants", { count: entrants })))),
    h("div.row.tight.small", linkButton(t("action.open"), `r/${code}`)),
  );
}

/** @param {Wire.RoomSummary} room */
const raceRow = (room) => roomRow(room, linkButton(t("rooms.go_back"), `r/${room.code}`, "tinted"));

/** @param {Wire.Profile} profile @param {number} mostShown of clubs, and of races */
export function ownRoomCards({ clubs: made, rooms }, mostShown = Infinity) {
  const visited = rooms.filter(({ mode }) => mode === "tournament");
  const clubs = [...visited, ...made.filter(({ code }) => !visited.some((room) => room.code === code))];
  const races = rooms.filter(({ mode }) => mode !== "tournament");
  /** @param {string} title @param {View[]} rows */
  const list = (title, rows) => rows.length > 0 && card(title, h("ul.rows", rows.slice(0, mostShown)));
  return [list(t("profile.tournaments"), clubs.map(clubRow)), list(t("rooms.yours"), races.map(raceRow))];
}
