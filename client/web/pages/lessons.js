// The tutorial's lessons. In each grid, `.` is a cell to leave alone, and `o` and `i` are cells that take a 0 and a 1.

/** @typedef {"triple" | "balance" | "unique" | Exclude<Wire.Technique, "lookahead">} Name of its words in the language files */

/** @type {{name: Name, rows: string[], signs?: Wire.Sign[]}[]} */
export const LESSONS = [
  { name: "triple", rows: ["00i..."] },
  { name: "balance", rows: ["01011o"] },
  { name: "unique", rows: ["0110", "01oi"] },
  { name: "pair", rows: [".o11o."] },
  { name: "sandwich", rows: ["0i0...", "...1o1"] },
  { name: "count", rows: ["1o1oo1"] },
  { name: "avoid_triple", rows: ["110..o"] },
  { name: "unique_line", rows: ["100101", "1001io"] },
  {
    name: "sign",
    rows: ["1i..0i"],
    signs: [
      {
        cells: [
          [0, 0],
          [0, 1],
        ],
        sign: "=",
      },
      {
        cells: [
          [0, 4],
          [0, 5],
        ],
        sign: "x",
      },
    ],
  },
];
