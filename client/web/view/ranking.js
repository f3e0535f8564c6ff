// A table of players by rank.

import { t } from "../site/language.js";
import { h } from "./dom.js";
import { number } from "./format.js";

/** @typedef {{id: string, rank: number | null, who: View, figures: View[], controls?: View}} RankingRow */

/** @param {string} label @param {string[]} columns of figures @param {RankingRow[]} rows @param {string} [ownId] */
export function rankingTable(label, columns, rows, ownId) {
  const hasControls = rows.some((row) => row.controls);
  const head = [
    h("th.rank", "#"),
    h("th", t("column.player")),
    columns.map((column) => h("th.figure", column)),
    hasControls && h("th", h("span.unseen", t("column.options"))),
  ];
  const line = (/** @type {RankingRow} */ { id, rank, who, figures, controls }) =>
    h(
      "tr",
      { key: id, class: id === ownId && "own" },
      h("td.rank", rank === null ? "–" : number(rank)),
      h("th.who", { scope: "row" }, who),
      figures.map((figure) => h("td.figure", figure)),
      hasControls && h("td.controls", controls),
    );
  return h("table.ranking", { "aria-label": label }, h("thead", h("tr", head)), h("tbody", rows.map(line)));
}
