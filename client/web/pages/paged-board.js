// A board that is read a page at a time.
import { get } from "../site/api.js";
import { boardTable } from "../view/board-table.js";
import { button, iconButton } from "../view/controls.js";
import { h } from "../view/dom.js";
import { time } from "../view/format.js";

const PAGE_SIZE = 25;

export class PagedBoard {
  /** @type {Wire.BoardPage} */
  page = { total: 0, entries: [], you: null };
  #shown = { name: "", query: {}, offset: 0 };
  #loads = 0;

  /** @param {string} name @param {Record<string, string | null>} query */
  async load(name, query, offset = 0) {
    const load = ++this.#loads;
    const page = await get(`boards/${name}`, { ...query, offset, limit: PAGE_SIZE });
    // A slow answer must not replace that to a later choice.
    if (load !== this.#loads) return;
    this.page = page;
    this.#shown = { name, query, offset };
  }

  /** @param {string} whenEmpty */
  view(whenEmpty) {
    const { name, query, offset } = this.#shown;
    const { total, you } = this.page;
    const turnTo = (/** @type {number} */ start) => () => start >= 0 && start < total && this.load(name, query, start);
    const ownPage = you ? you.rank - 1 - ((you.rank - 1) % PAGE_SIZE) : offset;
    const last = Math.min(total, offset + PAGE_SIZE);
    return [
      name === "solved"
        ? boardTable(this.page, (value) => value.toLocaleString(), whenEmpty, "Puzzles")
        : boardTable(this.page, time, whenEmpty),
      total > PAGE_SIZE &&
        h(
          "div.spread",
          iconButton("back", "Previous page", turnTo(offset - PAGE_SIZE), { "aria-disabled": offset === 0 }),
          h(
            "p.muted",
            { role: "status" },
            `${(offset + 1).toLocaleString()}–${last.toLocaleString()} of ${total.toLocaleString()}`,
          ),
          ownPage !== offset && button("Find me", turnTo(ownPage), { class: "plain" }),
          iconButton("next", "Next page", turnTo(offset + PAGE_SIZE), { "aria-disabled": last === total }),
        ),
    ];
  }
}
