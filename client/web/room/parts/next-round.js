// What the next round will be, and the host's ways to change it.

import { sizeButtons, usualDifficulty } from "../../grid/sizes.js";
import { t } from "../../site/language.js";
import { button } from "../../view/controls.js";
import { h } from "../../view/dom.js";
import { dotted, puzzleName } from "../../view/format.js";
import { mayDropPaste } from "../settings/drop-paste.js";
import { loaded } from "./lazy.js";

/** @param {Room} room */
export const settingsButton = (room) =>
  button(t("settings.title"), async () => (await loaded(import("../settings/form.js"))).openSettings(room));

/** @param {Room} room @param {number} width */
async function chooseSize(room, width) {
  if (!(await mayDropPaste(room))) return;
  // A drill goes on at the new size, with a difficulty of its own.
  const difficulty = room.state.settings.technique ? undefined : usualDifficulty(width);
  await room.socket.ask({ type: "configure", settings: { width, difficulty, puzzle: null } });
}

/** Each alone, all on one grid, or in teams. @param {Room} room */
function waysToPlay({ state, socket }) {
  const chosen = Math.min(2, state.settings.teams);
  const way = (/** @type {number} */ teams) =>
    button(t("team.way", { teams }), () => teams === chosen || socket.ask({ type: "configure", settings: { teams } }), {
      "aria-pressed": teams === chosen,
    });
  return h("div.row.even.tight.small", { role: "group", "aria-label": t("team.play") }, [0, 1, 2].map(way));
}

/** @param {Room} room */
export function nextRound(room) {
  const { settings, next_puzzle: pasted } = room.state;
  const facts = [
    pasted ? t("terms.pasted", { puzzle: puzzleName(pasted) }) : puzzleName(settings),
    settings.teams > 0 && t("team.terms", { teams: settings.teams }),
    settings.assists && t("terms.assists"),
    settings.handicap && !settings.teams && t("terms.head_starts"),
    settings.spectators === "digits" && t("terms.digits"),
    settings.ranked === false && t("terms.unranked"),
    settings.names === "generated" && t("terms.generated"),
    settings.public && t("terms.public"),
    settings.locked && t("terms.locked"),
  ];
  return [
    room.isHost && sizeButtons((width) => chooseSize(room, width), pasted ? { ...settings, width: 0 } : settings),
    room.isHost && room.offers.teams && waysToPlay(room),
    h("div.spread", h("p.terms", dotted(...facts)), room.isHost && settingsButton(room)),
  ];
}
