// The keyboard in a room: the grid's keys, and those for Check, Hint, Pause and the menu.
import { focusGrid } from "../grid/puzzle-grid.js";
import { check, hint } from "../play/assists.js";
import { gridAction, keyName } from "../play/keys.js";
import { announce } from "../view/notices.js";
import { attempt } from "../view/screen.js";
import { openMenu } from "./parts/menu.js";

/** @param {Room} room */
export function listenToKeys(room) {
  addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.closest("input, textarea, select");
    if (typing || !event.key || !room.arrived || room.socket.closeCode || document.querySelector("dialog[open]"))
      return;
    const onGrid = room.playing && gridAction(event, room.playing);
    const action = onGrid || roomAction(event, room);
    if (!action) return;
    event.preventDefault();
    if (onGrid) focusGrid();
    attempt(action());
  });
}

/** @param {KeyboardEvent} event @param {Room} room */
function roomAction(event, room) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const { editor } = room;
  return {
    escape: () => openMenu(room),
    c: () => editor && check(editor),
    h: () => editor && hint(editor),
    p: () => editor?.run.racing && room.offers.pause && room.togglePause(),
    g: () => editor && room.teams?.point(editor.view.selected),
    l: readOut,
  }[keyName(event)];
}

/** Tells a screen reader what a sighted player takes in at a glance. */
function readOut() {
  const parts = document.querySelectorAll(".counts p, .clock, .lanes .lane, .side .roster li");
  announce([...parts].map((part) => part.textContent).join(". "));
}
