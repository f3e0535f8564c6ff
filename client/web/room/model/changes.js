// Turns the server's `changes` back into the messages that they stand for, so that nothing else has to know of them.

/** @type {<T>(value: T) => T} */
const copy = (value) => JSON.parse(JSON.stringify(value));

/** @param {any[]} list @param {(index: number, value: any) => void} take */
function eachPair(list, take) {
  for (let at = 0; at < list.length; at += 2) take(list[at], list[at + 1]);
}

/** What one socket has been told. The page changes its own `state`, so this is a copy. */
export class Baseline {
  /** @type {Wire.State & {type: "state"}} */
  #state = /** @type {any} */ (null);
  /** @type {Record<string, string[] | undefined>} */
  #grids = {};

  /** @param {Wire.ServerMessage} message @returns {Wire.ServerMessage} */
  expand(message) {
    if (message.type === "changes") return this.#apply(message);
    if (message.type === "state") this.#state = copy(message);
    else if (message.type === "grids") Object.assign(this.#grids, message.grids);
    else if (message.type === "progress") {
      for (const seat of this.#state.players) seat.filled = message.filled[seat.id] ?? seat.filled;
    }
    return message;
  }

  /** @param {Wire.Changes} changes @returns {Wire.ServerMessage} */
  #apply({ set, unset, order, seats, filled, cells }) {
    const state = this.#state;
    if (cells) return { type: "grids", grids: Object.fromEntries(cells.map((changed) => this.#grid(changed))) };
    for (const [path, value] of Object.entries(set ?? {})) Reflect.set(...this.#place(path), value);
    for (const path of unset ?? []) Reflect.deleteProperty(...this.#place(path));
    if (order) state.players = order.map((seat) => (typeof seat === "number" ? { ...state.players[seat] } : seat));
    for (const [field, column] of Object.entries(seats ?? {})) {
      eachPair(column, (index, value) => Reflect.set(state.players[index], field, value));
    }
    /** @type {Record<string, number>} */
    const counts = {};
    eachPair(filled ?? [], (index, count) => {
      counts[state.players[index].id] = state.players[index].filled = count;
    });
    return filled && !(set || unset || order || seats) ? { type: "progress", filled: counts } : copy(state);
  }

  /** @param {string} path @returns {[object, string]} */
  #place(path) {
    const names = path.split("/");
    const last = /** @type {string} */ (names.pop());
    return [names.reduce((parent, name) => parent[name], /** @type {any} */ (this.#state)), last];
  }

  /** @param {(number | string)[]} changed @returns {[string, string[]]} */
  #grid([index, ...cells]) {
    const { id } = this.#state.players[Number(index)];
    const rows = [...(this.#grids[id] ?? [])];
    eachPair(cells, (cell, content) => {
      const [row, col] = [Math.floor(cell / rows[0].length), cell % rows[0].length];
      rows[row] = rows[row].slice(0, col) + content + rows[row].slice(col + 1);
    });
    this.#grids[id] = rows;
    return [id, rows];
  }
}
