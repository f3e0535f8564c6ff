// A page of a board, with the reader's own row even when it is not on that page.
import { rich, t } from "../site/language.js";
import { iconButton } from "./controls.js";
import { h } from "./dom.js";
import { nameTag, nameText } from "./names.js";
import { rankingTable } from "./ranking.js";
import { openRowOptions } from "./report.js";

/**
 * @param {Wire.BoardPage} page @param {(value: number) => string} format @param {string} whenEmpty
 * @param {{column?: string, markOf?: (id: string) => View}} options `markOf` gives a tag for a player's name
 */
export function boardTable({ entries, you, held }, format, whenEmpty, { column = t("column.time"), markOf } = {}) {
  const link = (/** @type {View} */ text) => h("a", { href: "privacy" }, text);
  const heldNote = held && h("p.warning", rich("held.row", { value: format(held.value), link }));
  if (!entries.length && !you) return heldNote || h("p.muted", whenEmpty);
  const elsewhere = you && !entries.some((entry) => entry.player.id === you.player.id);
  const rows = elsewhere ? [...entries, you].sort((a, b) => a.rank - b.rank) : entries;
  const players = rows.map((entry) => entry.player);
  const row = (/** @type {Wire.BoardEntry} */ entry) => {
    const { rank, player, value, round_id: roundId } = entry;
    const name = nameText(player, players);
    return {
      id: player.id,
      rank,
      who: nameTag(player, players, player.id === you?.player.id && t("tag.you"), markOf?.(player.id)),
      figures: [roundId ? h("a", { href: `replay/${roundId}?review=${player.id}` }, format(value)) : format(value)],
      controls:
        player.id !== you?.player.id &&
        iconButton("more", t("report.options", { name }), () => void openRowOptions(entry, name)),
    };
  };
  return [heldNote, rankingTable(t("board.label"), [column], rows.map(row), you?.player.id)];
}
