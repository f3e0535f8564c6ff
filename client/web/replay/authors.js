// A team's grid in a replay: who made which move.
import { authorMarks, cursorFrame, memberMark } from "../grid/authors.js";
import { cellAt } from "../grid/rules.js";
import { t } from "../site/language.js";
import { h } from "../view/dom.js";
import { cellName } from "../view/format.js";
import { nameTag, nameText } from "../view/names.js";

/** @param {Wire.Puzzle} puzzle @param {Wire.ReplayPlayer[]} members @param {Wire.ReplayMove[]} moves those so far */
export function teamAuthors(puzzle, members, moves) {
  const cellOf = (/** @type {Wire.ReplayMove} */ { row, col }) => cellAt(puzzle, [row, col]);
  const lastMoves = new Map(moves.map((move) => [cellOf(move), move]));
  const authors = new Map(
    [...lastMoves].flatMap(([cell, { value, player }]) => (value === null ? [] : [[cell, player]])),
  );
  const last = moves.at(-1);
  const member = members.findIndex(({ id }) => id === last?.player);
  const name = member < 0 ? t("name.former") : nameText(members[member], members);
  const item = (/** @type {Wire.ReplayPlayer} */ player, /** @type {number} */ index) =>
    h(
      "li",
      memberMark(index),
      nameTag(player, members),
      " ",
      h("b", [...authors.values()].filter((id) => id === player.id).length),
    );
  return {
    layer: [
      authorMarks(
        puzzle,
        authors,
        members.map(({ id }) => id),
        true,
      ),
      last && member >= 0 && cursorFrame(puzzle, { key: "last", cell: cellOf(last), member, name }),
    ],
    notes: [
      h("ul.roster", { "aria-label": t("team.who_filled") }, members.map(item)),
      h("p.facts.muted", last && t("team.last_move", { name, cell: cellName([last.row, last.col]) })),
    ],
  };
}
