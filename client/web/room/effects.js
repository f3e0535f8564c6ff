// What a change in the room does besides drawing: announcements, sounds, the wake lock, closing dialogs, and what
// the device remembers.

import { sound } from "../play/sound.js";
import { stayAwake } from "../play/wake-lock.js";
import { t } from "../site/language.js";
import { prefer } from "../site/preferences.js";
import { closeDialogs } from "../view/dialog.js";
import { ignoreSecondTap } from "../view/double-tap.js";
import { time } from "../view/format.js";
import { announce } from "../view/notices.js";
import { debriefSentences } from "./parts/finish.js";

/** @param {Room} room @returns {(message: Wire.ServerMessage) => void} to be called after each message */
export function roomEffects(room) {
  let stage = "";
  let wasRacing = false;
  /** @type {Set<string>} */
  const told = new Set();
  const tellDebrief = () => {
    for (const sentence of debriefSentences(room)) if (told.size < told.add(sentence).size) announce(sentence);
  };
  return (message) => {
    const { phase, round_id: roundId, you } = room.state;
    stayAwake(phase === "countdown" || (phase === "racing" && !you?.paused));
    room.socket.closesWhenHidden = room.offers.pause && you !== null;

    room.overtaking.update(room);
    room.debrief.load(room.state).then((loaded) => loaded && tellDebrief());

    const racing = Boolean(room.editor?.run.racing);
    if (wasRacing && !racing) ignoreSecondTap();
    wasRacing = racing;

    if (message.type === "finished") {
      const own = message.player === you?.id;
      const facts = { name: room.racerName(message.player) ?? t("name.someone"), time: time(message.time_ms) };
      // Each member of a team finishes, and the team is announced once.
      const isTeam = room.teamOf(message.player) !== null;
      if (own) announce(t(isTeam ? "team.finished" : "announce.you_finished", facts));
      else if (!isTeam || room.racers.some(({ id }) => id === message.player)) announce(t("announce.finished", facts));
      if (own) sound("finish");
    }

    const previous = stage;
    stage = `${roundId} ${phase}`;
    if (stage !== previous) rememberChoices(room);
    if (!previous || stage === previous) return;
    if (phase === "results") return announce(t("announce.round_over"));
    told.clear();
    // An open dialog would cost the first seconds of the round.
    closeDialogs();
    if (phase === "countdown") announce(t("announce.countdown"));
    if (phase === "racing") {
      announce(you?.grid.length ? t("announce.go") : t("announce.started"));
      sound("start");
    }
  };
}

/** For the home page: the size and variant to offer first. @param {Room} room */
function rememberChoices({ isHost, state: { terms, phase, tournament } }) {
  const isOwnChoice = isHost && !tournament && phase === "racing" && terms?.origin === "generated" && !terms.technique;
  if (isOwnChoice && terms.width === terms.height) prefer({ size: terms.width, variant: terms.variant });
}
