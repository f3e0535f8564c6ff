// What the next round will be, and the host's way to change it.
import { unreachable } from "../site/api.js";
import { button } from "../view/controls.js";
import { h } from "../view/dom.js";
import { puzzleName } from "../view/format.js";
import { STANDARD_SIZES, sizeButtons } from "./sizes.js";

/** @param {Room} room */
export function settingsButton(room) {
  const open = async () => {
    const form = await import("./settings.js").catch(() => Promise.reject(unreachable()));
    form.openSettings(room);
  };
  return button("Settings", open);
}

/** Also takes back a pasted puzzle. @param {Room} room @param {number} width */
function chooseSize(room, width) {
  const difficulty = STANDARD_SIZES.find(([side]) => side === width)?.[1];
  return room.socket.ask({ type: "configure", settings: { width, difficulty, puzzle: null } });
}

/** @param {Room} room */
export function nextRound(room) {
  const { settings, next_puzzle: pasted } = room.state;
  const facts = [
    pasted ? `A pasted ${puzzleName(pasted)}` : puzzleName(settings),
    settings.assists && "Check and Hint",
    settings.handicap && "head starts",
    settings.spectators === "digits" && "spectators see digits",
    settings.public && "public",
    settings.locked && "locked",
  ];
  return [
    room.isHost && sizeButtons((width) => chooseSize(room, width), pasted ? { ...settings, width: 0 } : settings),
    h("div.spread", h("p.terms", facts.filter(Boolean).join(" · ")), room.isHost && settingsButton(room)),
  ];
}
