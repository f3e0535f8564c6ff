// The menu that Esc opens: actions that are too rare or too final for a button beside the grid.

import { focusGrid } from "../../grid/puzzle-grid.js";
import { t } from "../../site/language.js";
import { button, linkButton } from "../../view/controls.js";
import { closeDialogs, confirmed, openDialog } from "../../view/dialog.js";
import { h } from "../../view/dom.js";
import { preferenceFields } from "../../view/preference-fields.js";
import { invite, watchLinkButton } from "./invite.js";
import { settingsButton } from "./next-round.js";
import { pastRoundsButton } from "./results.js";
import { seatList, takeSeatButton } from "./seats.js";
import { unfinishedList } from "./unfinished.js";

const keymap = () => [
  [t("keys.right_click"), t("keys.other_digit")],
  [t("keys.arrows"), t("keys.move")],
  ["0, 1", t("keys.fill")],
  [t("keys.space"), t("keys.cycle")],
  [t("keys.backspace"), t("keys.erase")],
  [t("keys.undo_keys"), t("keys.undo")],
  [t("keys.redo_keys"), t("keys.redo")],
  ["N", t("keys.pencil")],
  ["C, H", t("keys.assists")],
  ["P", t("keys.pause")],
  ["G", t("team.key")],
  ["L", t("keys.read_out")],
];

/** @param {Room} room */
export async function openMenu(room) {
  await openDialog(
    () => t("menu.title"),
    () => menu(room),
  );
  if (room.playing) focusGrid();
}

/** @param {Room} room */
function menu(room) {
  const { state } = room;
  const { shared } = room.offers;
  const unfinished = unfinishedList(room, state.phase === "results" ? null : state.round_id);
  /** @param {string} title @param {View[]} content */
  const fold = (title, ...content) => h("details", h("summary", title), h("div.stack", content));
  return [
    h("div.actions", actions(room)),
    shared && room.mayInvite && fold(t("invite.action"), invite(room)),
    shared && fold(t("menu.players", { count: state.entrants }), seatList(room)),
    unfinished && fold(t("action.carry_on"), unfinished),
    fold(t("preferences.title"), preferenceFields()),
    room.role === "player" &&
      fold(
        t("keys.title"),
        h(
          "dl.keymap",
          keymap().map(([keys, does]) => [h("dt", keys), h("dd", does)]),
        ),
      ),
  ];
}

/** @param {Room} room */
function actions(room) {
  const { state, socket, isHost, seat } = room;
  const { shared, one_attempt: oneAttempt, quick } = room.offers;
  const { round_id: roundId, phase, settings } = state;
  const racing = seat?.status === "racing";
  /** @param {string} label @param {string} consequence @param {Wire.ClientMessage} message */
  const final = (label, consequence, message) =>
    button(label, async () => {
      if (!(await confirmed(t("menu.confirm", { action: label }), consequence, label))) return;
      await socket.ask(message);
      closeDialogs();
    });
  const unsolved = oneAttempt ? t("menu.only_attempt") : t("menu.ends_unsolved");
  const giveUp = quick ? t("menu.counts_last") : room.teamOf(seat?.id) ? t("team.give_up") : unsolved;
  const lock = () => socket.ask({ type: "configure", settings: { locked: !settings.locked } });
  const print = () => {
    closeDialogs();
    window.print();
  };
  return [
    racing && roundId && phase === "racing" && final(t("menu.give_up"), giveUp, { type: "give_up", round_id: roundId }),
    isHost &&
      shared && [
        phase === "racing" && final(t("menu.end_round"), t("menu.end_round_text"), { type: "end_round" }),
        button(settings.locked ? t("menu.unlock") : t("menu.lock"), lock),
        settingsButton(room),
      ],
    !(shared && room.mayInvite) && watchLinkButton(room),
    !room.playing && pastRoundsButton(room),
    room.playing && button(t("menu.print"), print),
    shared &&
      !quick &&
      seat &&
      final(t("menu.leave"), racing ? t("menu.leave_racing") : t("menu.leave_text"), { type: "leave" }),
    takeSeatButton(room),
    linkButton(t("nav.home"), "./"),
  ];
}
