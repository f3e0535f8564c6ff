// The referee for a square classic grid, on bit masks as binrace's is, so that the comparison is of the servers.

/** @typedef {{ rule: string, cells: number[][] }} Violation */

/** @param {number} mask */
function countBits(mask) {
  let count = 0;
  for (let rest = mask; rest !== 0; rest &= rest - 1) count += 1;
  return count;
}

export class Grid {
  /** @param {string[]} givens */
  constructor(givens) {
    this.givens = givens;
    this.side = givens.length;
    /** For each digit, where it stands in each row and then in each column. */
    this.masks = [new Array(2 * this.side).fill(0), new Array(2 * this.side).fill(0)];
    this.openCount = 0;
    for (const [row, line] of givens.entries()) {
      for (const [col, given] of [...line].entries()) {
        if (given === ".") this.openCount += 1;
        else this.set(row, col, Number(given));
      }
    }
  }

  /**
   * @param {number} row
   * @param {number} col
   */
  isOpen(row, col) {
    return this.givens[row]?.[col] === ".";
  }

  /**
   * @param {number} row
   * @param {number} col
   * @param {number | null} value
   */
  set(row, col, value) {
    for (let digit = 0; digit < 2; digit += 1) {
      const [lines, bit] = [this.masks[digit], Number(digit === value)];
      lines[row] = (lines[row] & ~(1 << col)) | (bit << col);
      lines[this.side + col] = (lines[this.side + col] & ~(1 << row)) | (bit << row);
    }
  }

  violations() {
    const { side, masks } = this;
    const full = (1 << side) - 1;
    /** @type {Violation[]} */
    const broken = [];
    for (let line = 0; line < 2 * side; line += 1) {
      for (const lines of masks) {
        const held = lines[line];
        const starts = held & (held >> 1) & (held >> 2);
        if (starts) broken.push({ rule: "triple", cells: this.cells(line, starts | (starts << 1) | (starts << 2)) });
        if (countBits(held) > side / 2) broken.push({ rule: "balance", cells: this.cells(line, held) });
      }
      if ((masks[0][line] | masks[1][line]) !== full) continue;
      for (let twin = line < side ? 0 : side; twin < line; twin += 1) {
        if (masks[0][twin] === masks[0][line] && masks[1][twin] === masks[1][line]) {
          broken.push({ rule: "duplicate", cells: [...this.cells(twin, full), ...this.cells(line, full)] });
        }
      }
    }
    return broken;
  }

  /**
   * @param {number} line
   * @param {number} mask
   */
  cells(line, mask) {
    const places = [...Array(this.side).keys()].filter((place) => mask & (1 << place));
    return places.map((place) => (line < this.side ? [line, place] : [place, line - this.side]));
  }

  /**
   * The filled cells that are neither givens nor in a violation.
   * @param {Violation[]} violations
   */
  filled(violations) {
    let count = this.openCount - this.side * this.side;
    for (let row = 0; row < this.side; row += 1) count += countBits(this.masks[0][row] | this.masks[1][row]);
    if (violations.length === 0) return count;
    const red = violations.flatMap(({ cells }) => cells).filter(([row, col]) => this.isOpen(row, col));
    return count - new Set(red.map(([row, col]) => row * this.side + col)).size;
  }
}
