// The room's closed rounds that the reader played on this device and did not solve.

import { carryOn, unfinishedRounds } from "../../play/carry-on.js";
import { t } from "../../site/language.js";
import { isRetained } from "../../site/server-time.js";
import { button } from "../../view/controls.js";
import { h } from "../../view/dom.js";
import { moment, puzzleName } from "../../view/format.js";

/** False if there are none. @param {Room} room @param {string | null} except a round's id */
export function unfinishedList({ code, site, role }, except) {
  const rounds = unfinishedRounds(code).filter(
    ({ roundId, startsAt }) => roundId !== except && isRetained(startsAt, site),
  );
  const item = (/** @type {(typeof rounds)[number]} */ { roundId, number, terms, startsAt }) =>
    h(
      "li.spread.wrap",
      { key: roundId },
      h("span.about", puzzleName(terms), h("small.muted", moment(startsAt))),
      button(t("results.carry_on_round", { round: number }), () => carryOn(roundId)),
    );
  return role === "player" && rounds.length > 0 && h("ul.rows", rounds.map(item));
}
