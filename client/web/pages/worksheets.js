// Fresh puzzles to print. The sheets are those of `--format html`, in the reader's language.
import { shapeOf } from "../grid/rules.js";
import { usualDifficulty } from "../grid/sizes.js";
import { numberField, readShape, shapeFields } from "../room/settings/shape-fields.js";
import { post } from "../site/api.js";
import { t } from "../site/language.js";
import { field, primary, select, withFields, withInput } from "../view/controls.js";
import { h } from "../view/dom.js";
import { number, size } from "../view/format.js";
import { frame, heading } from "../view/frame.js";
import { show } from "../view/screen.js";
import { loadStyles } from "../view/style-sheet.js";

/** @typedef {Wire.WorksheetPuzzle & {place: number}} Numbered */

const SIDE = 8;
const COUNT = 6;
const MOST_PUZZLES = 36;
const PER_PAGE = [1, 2, 3, 4, 5, 6];

/** `perPage` is 0 for as many as fit. @type {{puzzles: Numbered[], perPage: number}} */
const state = { puzzles: [], perPage: 0 };

export async function open() {
  await loadStyles("worksheet");
  show(() =>
    frame([heading(t("sheet.page"), t("sheet.about")), form(), state.puzzles.length > 0 && h("div.sheets", sheets())]),
  );
}

const make = withFields(async (fields) => {
  /** @type {Wire.Worksheet} */
  const { puzzles } = await post("worksheet", { count: Number(fields.count), settings: readShape(fields) });
  state.puzzles = puzzles.map((puzzle, index) => ({ ...puzzle, place: index + 1 }));
});

function form() {
  const isMade = state.puzzles.length > 0;
  const choices = { 0: t("sheet.automatic"), ...Object.fromEntries(PER_PAGE.map((count) => [count, number(count)])) };
  const onchange = withInput(({ value }) => Object.assign(state, { perPage: Number(value) }));
  return h(
    "form.card.stack",
    { onsubmit: make },
    shapeFields({ width: SIDE, height: SIDE, difficulty: usualDifficulty(SIDE), variant: "classic" }, "", [
      numberField(t("sheet.count"), "count", COUNT, [1, MOST_PUZZLES]),
      field(t("sheet.per_page"), select(choices, { onchange })),
    ]),
    h(
      "div.actions",
      h("button", { class: !isMade && "primary" }, t("sheet.make")),
      isMade && primary(t("sheet.print"), () => print()),
    ),
  );
}

/** As many as leave room to write in a cell. @param {Wire.Puzzle} puzzle */
function usualPerPage(puzzle) {
  const side = Math.max(...Object.values(shapeOf(puzzle)));
  return side <= 10 ? 6 : side <= 14 ? 4 : side <= 20 ? 2 : 1;
}

/** @param {Wire.Puzzle} puzzle */
const rulesOf = (puzzle) => [
  t("sheet.fill"),
  t("sheet.triple"),
  shapeOf(puzzle).width % 2 ? t("sheet.balance_odd") : t("sheet.balance"),
  ...(puzzle.unique_lines ? [t("sheet.unique")] : []),
  ...(puzzle.signs.length ? [t("sheet.signs")] : []),
];

function sheets() {
  const { puzzles } = state;
  const most = Math.min(state.perPage || usualPerPage(puzzles[0].puzzle), puzzles.length);
  const pages = Array.from({ length: Math.ceil(puzzles.length / most) }, (_, page) => {
    const shown = puzzles.slice(page * most, (page + 1) * most);
    const rules = new Set(shown.flatMap(({ puzzle }) => rulesOf(puzzle)));
    return h(
      "section.sheet",
      h("header", h("h2", t("sheet.title")), h("p", t("sheet.name"))),
      h(
        "ul",
        [...rules].map((rule) => h("li", rule)),
      ),
      h("div.puzzles", { class: `of-${most}` }, shown.map(puzzleFigure)),
    );
  });
  return [pages, h("section.sheet.answers", h("h2", t("sheet.answers")), h("div", puzzles.map(answerFigure)))];
}

/** @param {string} svg @param {string} alt */
const picture = (svg, alt) => h("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt });

/** @param {Numbered} numbered */
const puzzleFigure = ({ place, puzzle, difficulty, puzzle_svg: svg }) =>
  h(
    "figure",
    h("figcaption", h("b", number(place)), ` ${size(shapeOf(puzzle))} ${t(`difficulty.${difficulty}`)}`),
    picture(svg, t("sheet.puzzle", { number: place })),
  );

/** @param {Numbered} numbered */
const answerFigure = ({ place, puzzle, solution_svg: svg }) =>
  h(
    "figure",
    { vars: { columns: shapeOf(puzzle).width } },
    h("figcaption", h("b", number(place))),
    picture(svg, t("sheet.answer", { number: place })),
  );
