// The games that a player left in mid-puzzle, on any device.
import { linkButton } from "../view/controls.js";
import { h } from "../view/dom.js";
import { day, size } from "../view/format.js";
import { card } from "../view/frame.js";

/** @param {Wire.Unfinished[]} games */
export function unfinishedCard(games) {
  const item = (/** @type {Wire.Unfinished} */ game) =>
    h(
      "li.spread",
      h(
        "p.about",
        game.date ? `Daily of ${day(game.date)}` : `Solo ${size(game)}`,
        h("small.muted", `${game.filled} of ${game.empty} cells filled`),
      ),
      linkButton("Continue", `r/${game.code}`, "tinted"),
    );
  return games.length > 0 && card("Unfinished", h("ul.rows", games.map(item)));
}
