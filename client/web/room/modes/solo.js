// A game alone: a fresh puzzle, a challenge against ghosts, or a round carried on.

import { puzzleGrid } from "../../grid/puzzle-grid.js";
import { t } from "../../site/language.js";
import { linkButton, primary } from "../../view/controls.js";
import { h } from "../../view/dom.js";
import { puzzleName } from "../../view/format.js";
import { card, dock, heading } from "../../view/frame.js";
import { nextRound } from "../parts/next-round.js";
import { ownResult } from "../parts/own-result.js";
import { earlierRoundsCard, ranking, roundActions } from "../parts/results.js";
import { seatList } from "../parts/seats.js";

let startsAtOnce = !new URLSearchParams(location.search).has("setup");

/** A size was chosen on the home page, so a fresh puzzle starts without a second tap. @param {Room} room */
export async function onchange(room) {
  const { phase, challenge, next_puzzle: waiting, you } = room.state;
  const wanted = startsAtOnce && phase === "lobby" && you && !challenge && !waiting;
  startsAtOnce = false;
  if (wanted) await room.start();
}

/** @param {Room} room */
export function lobby(room) {
  const { challenge, next_puzzle: waiting } = room.state;
  const start = dock(primary(t("action.start"), () => room.start()));
  const name = waiting && `${puzzleName(waiting)}. `;
  if (challenge) {
    const text = t("challenge.terms");
    return [heading(t("challenge.title"), [name, text]), card(null, seatList(room)), start];
  }
  if (waiting?.origin === "carried_on") {
    const text = t("solo.as_left");
    return [heading(t("action.carry_on"), [name, text]), start];
  }
  return [heading(t("mode.solo")), card(t("puzzle.title"), nextRound(room)), start];
}

/** @param {Room} room */
export function results(room) {
  const { challenge, you } = room.state;
  if (challenge) {
    const onward = dock(linkButton(t("challenge.see_ranking"), `c/${challenge}`, "primary"));
    return [ownResult(room), card(null, ranking(room)), roundActions(room), onward];
  }
  const run = room.editor?.run;
  return [
    ownResult(room),
    run && !run.solved && h("div.keepsake", puzzleGrid({ puzzle: run.puzzle, grid: run.grid, label: t("grid.yours") })),
    roundActions(room),
    you && [
      card(t("solo.next"), nextRound(room)),
      earlierRoundsCard(room),
      dock(primary(t("solo.new"), () => room.start())),
    ],
  ];
}
