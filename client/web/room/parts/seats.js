// Who is in the room, and what the host can do about each.

import { identity } from "../../site/identity.js";
import { rich, t } from "../../site/language.js";
import { goTo } from "../../site/navigation.js";
import { button, field, iconButton, withFields } from "../../view/controls.js";
import { confirmed, openDialog } from "../../view/dialog.js";
import { h } from "../../view/dom.js";
import { nameTag } from "../../view/names.js";
import { nextRoundMarks, seatName } from "./lanes.js";
import { loaded } from "./lazy.js";

/** A search finds only a name and an id. @typedef {Wire.PlayerName & Partial<Wire.Seat>} Managed */

/** @param {Room} room */
export function seatList(room) {
  const item = (/** @type {Wire.Seat} */ seat) =>
    h(
      "li.spread",
      { key: seat.id },
      seatName(room, seat, room.offers.shared && seat.id === room.state.host && t("tag.host"), ...nextRoundMarks(seat)),
      seatButton(room, seat),
    );
  const search = async () =>
    (await loaded(import("./find-entrant.js"))).openSearch(room, (player) => seatButton(room, player));
  return [
    room.state.roster && button(t("seats.find"), search),
    h("ul.rows", { "aria-label": t("seats.players") }, room.everyone.map(item)),
    removedList(room),
  ];
}

/** Only the host is sent this list. @param {Room} room */
function removedList({ state: { removed = [] }, socket }) {
  const item = (/** @type {Wire.PlayerName} */ player) =>
    h(
      "li.spread",
      { key: player.id },
      nameTag(player, removed, t("tag.removed")),
      button(t("seats.readmit"), () => socket.ask({ type: "readmit", player: player.id })),
    );
  return removed.length > 0 && h("ul.rows", { "aria-label": t("seats.removed") }, removed.map(item));
}

/** @param {Room} room @param {Managed} seat */
export function seatButton(room, seat) {
  if (!room.isHost || !room.offers.shared) return null;
  const name = room.nameOf(seat.id) ?? seat.name;
  const open = () => void openDialog(name, (close) => seatOptions(room, seat, close));
  return iconButton("more", t("seats.options", { name }), open);
}

/** @param {Room} room @param {Managed} seat @param {() => void} close */
function seatOptions(room, { id: player, kind, name, renamed, head_start_by_hand: cells }, close) {
  const ask = (/** @type {Wire.ClientMessage} */ message) => room.socket.ask(message).then(close);
  const setHeadStart = withFields(({ cells }) =>
    ask({ type: "head_start", player, cells: cells ? Number(cells) : null }),
  );
  const remove = async () => {
    const consequence = t("seats.remove_text");
    if (kind === "computer" || (await confirmed(t("seats.remove_confirm"), consequence, t("action.remove")))) {
      await ask({ type: "kick", player });
    }
  };
  const makeHost = async () => {
    const consequence = t("seats.host_text");
    if (
      await confirmed(t("seats.host_confirm", { name: room.nameOf(player) ?? name }), consequence, t("seats.hand_over"))
    ) {
      await ask({ type: "make_host", player });
    }
  };
  const input = h("input", {
    name: "cells",
    type: "number",
    min: 0,
    max: 1200,
    value: cells,
    placeholder: t("seats.automatic"),
  });
  const rename = withFields(({ name }) => ask({ type: "rename_seat", player, name }));
  return [
    kind !== "computer" &&
      h(
        "form.row.tight",
        { onsubmit: rename },
        field(t("seats.name_here"), h("input", { name: "name", value: name, required: true, autocomplete: "off" })),
        h("button", t("seats.rename")),
      ),
    renamed && button(t("seats.unname"), () => ask({ type: "rename_seat", player, name: null })),
    room.teams?.field(player),
    room.offers.head_starts &&
      !room.state.settings.teams &&
      h("form.row.tight", { onsubmit: setHeadStart }, field(t("seats.head_start"), input), h("button", t("seats.set"))),
    player !== room.state.host &&
      h(
        "div.row.even",
        kind !== "computer" && button(t("seats.make_host"), makeHost),
        button(t("seats.remove"), remove, { class: "danger" }),
      ),
  ];
}

/** @param {Room} room */
export function addComputerButton(room) {
  /** @type {Wire.Pace[]} */
  const paces = ["gentle", "steady", "swift"];
  const content = (/** @type {() => void} */ close) => [
    h("p", t("seats.computer_text")),
    h(
      "div.row.even",
      paces.map((pace) => button(t(`pace.${pace}`), () => room.socket.ask({ type: "add_computer", pace }).then(close))),
    ),
  ];
  return (
    room.isHost &&
    room.offers.computers &&
    button(t("seats.add_computer"), () => void openDialog(t("seats.add_computer"), content))
  );
}

/** For someone who is watching through the invite link. @param {Room} room */
export function takeSeatButton(room, kind = "") {
  const admitted = !room.state.settings.locked || room.isHost || room.seatOf(identity?.id);
  const offered = room.role === "spectator" && room.offers.shared && !room.byWatchLink && admitted;
  const query = room.isHost ? "?play" : "";
  return offered && button(t("action.take_seat"), () => goTo(`r/${room.code}${query}`), { class: kind });
}

/** For a player whom the room shows under another name than their own. @param {Room} room */
export const ownNameNote = ({ seat, state }) =>
  seat &&
  (seat.renamed || state.settings.names === "generated") &&
  h("p.card", rich("seats.you_are", { name: h("b", h("bdi", seat.name)) }));
