// A board that is read a page at a time.

import { get } from "../site/api.js";
import { t } from "../site/language.js";
import { boardTable } from "../view/board-table.js";
import { button, iconButton } from "../view/controls.js";
import { h } from "../view/dom.js";
import { number, time } from "../view/format.js";

const PAGE_SIZE = 25;

export class PagedBoard {
  /** @type {Wire.BoardPage} */
  page = { total: 0, entries: [], you: null, held: null };
  #shown = { name: "", query: {}, offset: 0 };
  /** The latest request, while it is unanswered. @type {Promise<Wire.BoardPage> | null} */
  #request = null;

  /** @param {string} name @param {Record<string, string | null>} query */
  async load(name, query, offset = 0) {
    const request = get(`boards/${name}`, { ...query, offset, limit: PAGE_SIZE });
    this.#request = request;
    try {
      const page = await request;
      // A slow answer must not replace the answer to a later choice.
      if (request !== this.#request) return;
      this.page = page;
      this.#shown = { name, query, offset };
    } finally {
      if (request === this.#request) this.#request = null;
    }
  }

  /** Loads the same page again, or the first if the board has shrunk. It gives way to a page that is being loaded. */
  async reload() {
    const { name, query, offset } = this.#shown;
    if (this.#request) return;
    await this.load(name, query, offset);
    if (offset > 0 && offset >= this.page.total) await this.load(name, query);
  }

  /** @param {string} whenEmpty @param {(id: string) => View} [markOf] a tag beside a player's name
   * @param {{column: string, format: (value: number) => string}} [values] where they are not times */
  view(whenEmpty, markOf, values) {
    const { name, query, offset } = this.#shown;
    const { total, you } = this.page;
    const turnTo = (/** @type {number} */ start) => () => start >= 0 && start < total && this.load(name, query, start);
    const isShown = this.page.entries.some(({ player }) => player.id === you?.player.id);
    const ownPage = you && !isShown ? you.rank - 1 - ((you.rank - 1) % PAGE_SIZE) : offset;
    const last = Math.min(total, offset + PAGE_SIZE);
    return [
      name === "solved" || name === "rating"
        ? boardTable(this.page, name === "rating" ? String : (value) => number(value), whenEmpty, {
            column: name === "rating" ? t("rating.title") : t("column.puzzles"),
          })
        : boardTable(this.page, values?.format ?? time, whenEmpty, { column: values?.column, markOf }),
      total > PAGE_SIZE &&
        h(
          "div.spread.wrap",
          iconButton("back", t("boards.previous"), turnTo(offset - PAGE_SIZE), { "aria-disabled": offset === 0 }),
          h("p.muted", { role: "status" }, t("boards.range", { first: offset + 1, last, total })),
          ownPage !== offset && button(t("boards.find_me"), turnTo(ownPage), { class: "plain" }),
          iconButton("next", t("boards.next"), turnTo(offset + PAGE_SIZE), { "aria-disabled": last === total }),
        ),
    ];
  }
}
