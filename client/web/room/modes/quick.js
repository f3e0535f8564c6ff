// A quick race's moment before the countdown, and its results.

import { t } from "../../site/language.js";
import { goTo } from "../../site/navigation.js";
import { linkButton, primary } from "../../view/controls.js";
import { h } from "../../view/dom.js";
import { ordinal, time } from "../../view/format.js";
import { card, dock, heading } from "../../view/frame.js";
import { debriefView } from "../parts/finish.js";
import { ranking, roundActions, roundWinText, savedNote } from "../parts/results.js";

/** @param {Room} room */
const nextRace = ({ state }) => `race?size=${state.settings.width}`;

export const lobby = () => h("div.centred.stack", heading(t("quick.found"), t("quick.starting")));

/** @param {Room} room */
export function results(room) {
  const { you, outcome, terms } = room.state;
  const placing = you?.placing;
  const reused = terms?.origin === "reused" && ` ${t("quick.reused")}`;
  const own =
    placing?.time_ms != null
      ? [
          t("quick.placed", { place: ordinal(placing.rank), entrants: outcome?.entrants, time: time(placing.time_ms) }),
          " ",
          savedNote(room),
          reused,
        ]
      : placing
        ? t(placing.status === "gave_up" ? "quick.gave_up" : "quick.timed_out")
        : t("quick.without_you");
  return [
    heading(roundWinText(room) || t("results.nobody"), own),
    debriefView(room),
    card(null, ranking(room)),
    placing && roundActions(room),
    dock(linkButton(t("quick.again"), nextRace(room), "primary")),
  ];
}

/** For someone who is done while others race on. Their place is kept, and rated when the round closes. @param {Room} room */
export function whileWaiting(room) {
  const again = async () => {
    await room.socket.ask({ type: "leave" });
    goTo(nextRace(room));
  };
  return dock(primary(t("quick.again_now"), again));
}
