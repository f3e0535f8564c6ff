// The rules, checked here as on the server, so that red marks and line counts work offline.
// A grid is a flat list of "0", "1" and "."; a cell is an index into it.

/** @param {Wire.Puzzle} puzzle */
export const shapeOf = (puzzle) => ({ width: puzzle.grid[0].length, height: puzzle.grid.length });

/** @param {string[]} rows */
export const flatten = (rows) => [...rows.join("")];

/** @param {Wire.Puzzle} puzzle @param {number[]} position */
export const cellAt = (puzzle, [row, col]) => row * puzzle.grid[0].length + col;

/** @param {Wire.Puzzle} puzzle @param {number} cell */
export function positionOf(puzzle, cell) {
  const { width } = shapeOf(puzzle);
  return { row: Math.floor(cell / width), col: cell % width };
}

/** @param {Wire.Puzzle} puzzle */
export const emptyCount = (puzzle) => puzzle.grid.join("").split(".").length - 1;

/** The cells of each row, then those of each column. @param {Wire.Puzzle} puzzle */
export function linesOf(puzzle) {
  const { width, height } = shapeOf(puzzle);
  const upTo = (/** @type {number} */ length) => [...Array(length).keys()];
  const rows = upTo(height).map((row) => upTo(width).map((col) => row * width + col));
  return [rows, upTo(width).map((col) => rows.map((row) => row[col]))];
}

/** How many more 0s and 1s a line takes: negative when it has too many. @param {string[]} grid @param {number[]} line */
export function needs(grid, line) {
  const held = (/** @type {string} */ digit) => line.filter((cell) => grid[cell] === digit).length;
  return [Math.floor(line.length / 2) - held("0"), Math.ceil(line.length / 2) - held("1")];
}

/** Each cell that is in a violation, with one rule that it breaks. @param {Wire.Puzzle} puzzle @param {string[]} grid */
export function brokenCells(puzzle, grid) {
  /** @type {Map<number, Wire.Rule>} */
  const broken = new Map();
  /** @param {Wire.Rule} rule @param {number[]} cells */
  const mark = (rule, cells) => {
    for (const cell of cells) if (!broken.has(cell)) broken.set(cell, rule);
  };
  for (const lines of linesOf(puzzle)) {
    const texts = lines.map((line) => line.map((cell) => grid[cell]).join(""));
    lines.forEach((line, index) => {
      const text = texts[index];
      for (const run of text.matchAll(/0{3,}|1{3,}/g)) mark("triple", line.slice(run.index, run.index + run[0].length));
      needs(grid, line).forEach((need, digit) => {
        const cells = need < 0 ? line.filter((cell) => grid[cell] === String(digit)) : [];
        mark("balance", cells);
      });
      const twice = texts.indexOf(text) !== texts.lastIndexOf(text);
      if (puzzle.unique_lines && twice && !text.includes(".")) mark("duplicate", line);
    });
  }
  for (const { cells, sign } of puzzle.signs) {
    const ends = cells.map((position) => cellAt(puzzle, position));
    const [first, second] = ends.map((cell) => grid[cell]);
    if (first !== "." && second !== "." && (first === second) !== (sign === "=")) mark("sign", ends);
  }
  return broken;
}
