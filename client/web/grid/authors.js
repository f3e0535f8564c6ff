// Shows who did what on a team's grid. Each member has a colour and a shape, so that neither is needed alone.
import { h } from "../view/dom.js";
import { hue } from "../view/meter.js";
import { positionOf, shapeOf } from "./rules.js";

/** Around their centres. Five shapes and eight colours first repeat together after forty members. */
const SHAPES = [
  "m0-1.7a1.7 1.7 0 1 0 .01 0z",
  "m-1.5-1.5h3v3h-3z",
  "m0-1.9 2 3.5h-4z",
  "m0-2.1 2.1 2.1-2.1 2.1-2.1-2.1z",
  "m-2-1.6h4l-2 3.5z",
];
const TILE = "m4 1h12q3 0 3 3v12q0 3-3 3h-12q-3 0-3-3v-12q0-3 3-3z";

/** @param {number} member their place in the team */
const shapeFor = (member) => SHAPES[member % SHAPES.length];

/** A member's mark, to set beside their name. @param {number} member */
export const memberMark = (member) =>
  h(
    "svg.member",
    { class: hue(member), viewBox: "-2.2 -2.2 4.4 4.4", "aria-hidden": true },
    h("path", { d: `M0 0${shapeFor(member)}` }),
  );

/** Marks each digit in its corner. `tinted` colours the whole cell too.
 * @param {Wire.Puzzle} puzzle @param {Map<number, string>} authors by cell @param {string[]} members their ids */
export function authorMarks(puzzle, authors, members, tinted = false) {
  const { width, height } = shapeOf(puzzle);
  const paths = members.map(() => ({ marks: "", tiles: "" }));
  for (const [cell, author] of authors) {
    const [member, { row, col }] = [members.indexOf(author), positionOf(puzzle, cell)];
    if (member < 0) continue;
    paths[member].marks += `M${col * 20 + 4.2} ${row * 20 + 15.8}${shapeFor(member)}`;
    paths[member].tiles += `M${col * 20} ${row * 20}${TILE}`;
  }
  return h(
    "svg.authors",
    { class: tinted && "tinted", viewBox: `0 0 ${width * 20} ${height * 20}` },
    paths.map(({ marks, tiles }, member) =>
      h("g", { class: hue(member) }, tinted && h("path.ground", { d: tiles }), h("path", { d: marks })),
    ),
  );
}

/** A frame around a cell, in a member's colour and under their name.
 * @param {Wire.Puzzle} puzzle @param {{key: string, cell: number, member: number, name: string, kind?: string}} cursor */
export function cursorFrame(puzzle, { key, cell, member, name, kind = "" }) {
  const { row, col } = positionOf(puzzle, cell);
  const edges = [row === 0 && "at-top", col * 2 >= shapeOf(puzzle).width && "on-right"].filter(Boolean).join(" ");
  return h("div.frame", { key, class: `${hue(member)} ${kind} ${edges}`, vars: { row, col } }, h("bdi", name));
}
