// The boards: for today, an earlier day or all time, and for everyone or one room's people. The address holds the choice.
import { STANDARD_SIZES } from "../room/sizes.js";
import { loadSite } from "../site/server-time.js";
import { button, checkbox, field, withInput } from "../view/controls.js";
import { h } from "../view/dom.js";
import { capital } from "../view/format.js";
import { card, frame, heading } from "../view/frame.js";
import { attempt, show } from "../view/screen.js";
import { PagedBoard } from "./paged-board.js";

const BOARDS = {
  fastest: "The best time on a classic puzzle at its usual difficulty, with no hint or head start.",
  solved: "Puzzles of 6×6 or more, solved with three hints at most.",
  daily: "The day's puzzle, started on its day.",
};

export async function open() {
  const site = await loadSite();
  const asked = new URLSearchParams(location.search);
  const room = asked.get("room");
  const choice = {
    board: Object.keys(BOARDS).find((name) => name === asked.get("board")) ?? "fastest",
    date: asked.get("date") ?? site.today,
    size: (asked.get("size") ?? "10").replace(/^(\d+)x\1$/, "$1"),
    room,
  };
  const board = new PagedBoard();

  /** @param {Partial<typeof choice>} change */
  function choose(change) {
    Object.assign(choice, change);
    if (choice.board === "daily" && choice.date === "all") choice.date = site.today;
    const query = { date: choice.date, size: choice.board === "fastest" ? choice.size : null, room: choice.room };
    const kept = Object.entries({ board: choice.board, ...query }).flatMap(([name, value]) =>
      value && value !== site.today ? [[name, value]] : [],
    );
    history.replaceState(null, "", `${location.pathname}?${new URLSearchParams(kept)}`);
    // Not handed to the control, which would then ignore a second choice until this one has loaded.
    attempt(board.load(choice.board, query));
  }

  /** @param {string} label @param {"board" | "date" | "size"} name @param {string[][]} options value and label @param {View} [more] */
  const group = (label, name, options, more) =>
    h(
      "div.segments",
      { role: "group", "aria-label": label },
      options.map(([value, text]) =>
        button(text, () => choose({ [name]: value }), { "aria-pressed": choice[name] === value }),
      ),
      more,
    );

  await attempt(
    board.load(choice.board, { ...choice, board: null, size: choice.board === "fastest" ? choice.size : null }),
  );
  show(() => {
    const sizes = STANDARD_SIZES.map(([side]) => [String(side), `${side}×${side}`]);
    const otherSize = h("input", {
      placeholder: "30x40",
      value: sizes.some(([value]) => value === choice.size) ? "" : choice.size,
      onchange: withInput(({ value }) => value && choose({ size: value.replace(/\s*[x×*]\s*/i, "x").trim() })),
    });
    const date = h("input", {
      type: "date",
      max: site.today,
      value: choice.date === "all" ? "" : choice.date,
      onchange: withInput(({ value }) => value && choose({ date: value })),
    });
    return frame([
      heading("Boards", Reflect.get(BOARDS, choice.board)),
      group(
        "Board",
        "board",
        Object.keys(BOARDS).map((name) => [name, capital(name)]),
      ),
      choice.board === "fastest" && group("Size", "size", sizes),
      group("When", "date", [[site.today, "Today"], ...(choice.board === "daily" ? [] : [["all", "All time"]])]),
      h("div.fields", field("Day", date), choice.board === "fastest" && field("Another size", otherSize)),
      room &&
        checkbox("Only this room's people", {
          checked: true,
          onchange: withInput((box) => choose({ room: box.checked ? room : null })),
        }),
      card(null, board.view("Nobody is on this board yet. Solve a puzzle, and the first place is yours.")),
    ]);
  });
}
