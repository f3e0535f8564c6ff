// The boards: for today, an earlier day or all time, and for everyone or one room's people. The address holds the choice.

import { STANDARD_SIDES } from "../grid/sizes.js";
import { Refused } from "../site/api.js";
import { t } from "../site/language.js";
import { loadSite } from "../site/server-time.js";
import { button, checkbox, field, withInput } from "../view/controls.js";
import { h } from "../view/dom.js";
import { card, frame, heading } from "../view/frame.js";
import { keepFresh } from "../view/refresh.js";
import { redraw, show } from "../view/screen.js";
import { segments } from "../view/segments.js";
import { PagedBoard } from "./paged-board.js";

const BOARDS = /** @type {const} */ (["fastest", "solved", "daily", "mini", "rating"]);

export async function open() {
  let site = await loadSite();
  const asked = new URLSearchParams(location.search);
  const room = asked.get("room");
  const choice = {
    board: BOARDS.find((name) => name === asked.get("board")) ?? "fastest",
    // Empty for today, so that the server decides which day that is.
    date: asked.get("date") ?? "",
    size: (asked.get("size") ?? "10").replace(/^(\d+)x\1$/, "$1"),
    room,
  };
  const board = new PagedBoard();

  const query = () => ({ date: choice.date, size: choice.board === "fastest" ? choice.size : null, room: choice.room });
  const hasAllTime = () => choice.board === "fastest" || choice.board === "solved";
  let refusal = "";

  async function load() {
    try {
      const mini = choice.board === "mini";
      await board.load(mini ? "daily" : choice.board, { ...query(), kind: mini ? "mini" : null });
      refusal = "";
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      refusal = error.message;
    }
    redraw();
  }

  /** @param {Partial<typeof choice>} change */
  function choose(change) {
    Object.assign(choice, change);
    if (choice.date === site.today || (!hasAllTime() && choice.date === "all")) choice.date = "";
    const kept = Object.entries({ board: choice.board, ...query() }).flatMap(([name, value]) =>
      value ? [[name, value]] : [],
    );
    history.replaceState(null, "", `${location.pathname}?${new URLSearchParams(kept)}`);
    // The promise is not returned, or the control would ignore a second choice until this one has loaded.
    load();
  }

  /** @param {string} label @param {"board" | "date" | "size"} name @param {string[][]} options value and label */
  const group = (label, name, options) =>
    segments(label, /** @type {[string, string][]} */ (options), choice[name], (value) => choose({ [name]: value }));

  const unusual = !["", "all"].includes(choice.date) || !STANDARD_SIDES.includes(Number(choice.size));
  await load();
  const refresh = async () => {
    site = await loadSite();
    await (refusal ? load() : board.reload());
  };
  keepFresh(refresh, () => site.day_ends_at);
  show(() => {
    const isRating = choice.board === "rating";
    const isOver = choice.date !== "" && choice.date < site.today;
    const sizes = STANDARD_SIDES.map((side) => [String(side), `${side}×${side}`]);
    const otherSize = h("input", {
      placeholder: "30x40",
      value: sizes.some(([value]) => value === choice.size) ? "" : choice.size,
      onchange: withInput(({ value }) => value && choose({ size: value.replace(/\s*[x×*]\s*/i, "x").trim() })),
    });
    const date = h("input", {
      type: "date",
      max: site.today,
      value: choice.date === "all" ? "" : choice.date || site.today,
      onchange: withInput(({ value }) => value && choose({ date: value })),
    });
    return frame([
      heading(t("nav.boards"), t(`boards.about.${choice.board}`)),
      h(
        "div.filters",
        group(
          t("board.label"),
          "board",
          BOARDS.map((name) => [name, t(`boards.name.${name}`)]),
        ),
        choice.board === "fastest" && group(t("puzzle.size"), "size", sizes),
        !isRating &&
          group(t("boards.when"), "date", [
            ["", t("boards.today")],
            ...(hasAllTime() ? [["all", t("boards.all_time")]] : []),
          ]),
        !isRating &&
          h(
            "details",
            { open: unusual },
            h("summary", choice.board === "fastest" ? t("boards.other_day_size") : t("boards.other_day")),
            h(
              "div.fields",
              field(t("boards.day"), date),
              choice.board === "fastest" && field(t("puzzle.size"), otherSize),
            ),
          ),
        room &&
          checkbox(t("boards.this_room"), {
            checked: true,
            onchange: withInput((box) => choose({ room: box.checked ? room : null })),
          }),
      ),
      refusal
        ? card(null, h("p.warning", { role: "alert" }, refusal), button(t("action.try_again"), load))
        : card(
            null,
            board.view(isRating ? t("boards.no_ratings") : isOver ? t("boards.nobody") : t("boards.nobody_yet")),
          ),
    ]);
  });
}
