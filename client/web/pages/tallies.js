// A row of large figures.

import { t } from "../site/language.js";
import { h } from "../view/dom.js";
import { number } from "../view/format.js";

/** @param {Partial<Record<Key, number | string>>} figures by their labels' keys */
export const tallies = (figures) =>
  h(
    "dl.tallies",
    Object.entries(figures).map(([label, figure]) =>
      h(
        "div.card",
        h("dt.muted", t(/** @type {Key} */ (label))),
        h("dd", typeof figure === "number" ? number(figure) : figure),
      ),
    ),
  );
