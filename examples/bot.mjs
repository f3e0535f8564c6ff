// A bot that joins a room and races every round, using nothing but the public protocol.
//
//   node examples/bot.mjs INVITE_LINK [MILLISECONDS_PER_MOVE]
//
// Node 20 needs --experimental-websocket before the script's name.

/** @import { ClientMessage, Failure, Identity, Puzzle, ServerMessage, State } from "../client/types/protocol.js" */

const [link = "", pace = "500"] = process.argv.slice(2);
const [, base, code] = link.match(/^(https?:.+\/)r\/(\w+)\/?$/) ?? [];
if (!base || !(Number(pace) >= 0)) {
  console.error("usage: node bot.mjs http://HOST:PORT/r/CODE [MILLISECONDS_PER_MOVE]");
  process.exit(2);
}

/** @type {Map<string, string[]>} */
const knownWays = new Map();

/**
 * Every legal way to finish one line of digits and dots.
 * @param {string} line
 * @returns {string[]}
 */
function waysToFinish(line) {
  const [zeros, ones] = [line.split("0").length - 1, line.split("1").length - 1];
  if (/000|111/.test(line) || zeros > Math.floor(line.length / 2) || ones > Math.ceil(line.length / 2)) return [];
  if (!line.includes(".")) return [line];
  const ways = knownWays.get(line) ?? ["0", "1"].flatMap((digit) => waysToFinish(line.replace(".", digit)));
  knownWays.set(line, ways);
  return ways;
}

/**
 * Fills a cell that a line forces, or else guesses in the line with the fewest ways. That is enough up to 14×14.
 * @param {string[]} rows
 * @param {Puzzle} puzzle
 * @returns {{row: number, col: number, value: number}[] | null} the moves that finish the grid
 */
function solve(rows, puzzle) {
  const columns = [...rows[0]].map((_, col) => rows.map((row) => row[col]).join(""));
  let best = { row: -1, col: -1, digits: [""], doubt: Infinity };
  for (const [axis, lines] of [rows, columns].entries()) {
    for (const [index, line] of lines.entries()) {
      const taken = puzzle.unique_lines ? lines.filter((_, other) => other !== index) : [];
      const signs = puzzle.signs.filter(({ cells }) => cells.every((cell) => cell[axis] === index));
      /** @param {string} way */
      const keepsSigns = (way) =>
        signs.every(({ cells: [a, b], sign }) => (way[a[1 - axis]] === way[b[1 - axis]]) === (sign === "="));
      const ways = waysToFinish(line).filter((way) => !taken.includes(way) && keepsSigns(way));
      if (ways.length === 0) return null;
      for (const { index: at } of line.matchAll(/\./g)) {
        const digits = ["0", "1"].filter((digit) => ways.some((way) => way[at] === digit));
        const doubt = digits.length === 1 ? 0 : ways.length;
        const [row, col] = axis === 0 ? [index, at] : [at, index];
        if (doubt < best.doubt) best = { row, col, digits, doubt };
      }
    }
  }
  const { row, col, digits } = best;
  if (row < 0) return [];
  for (const digit of digits) {
    const next = rows.map((line, index) => (index === row ? line.slice(0, col) + digit + line.slice(col + 1) : line));
    const rest = solve(next, puzzle);
    if (rest) return [{ row, col, value: Number(digit) }, ...rest];
  }
  return null;
}

const response = await fetch(`${base}api/players`, {
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify({ name: "Example bot", bot: true }),
});
const identity = /** @type {Identity | Failure} */ (await response.json());
if ("error" in identity) throw new Error(identity.error.message);
const { token } = identity;

function connect() {
  const socket = new WebSocket(`${base?.replace("http", "ws")}ws/${code}`);
  /** @param {ClientMessage} message */
  const send = (message) => socket.send(JSON.stringify(message));
  /** @type {ReturnType<typeof setInterval> | undefined} */
  let mover;
  let seen = "";

  // The bot keeps no backlog: on each socket it solves again from the grid that the server has.
  /** @param {State} state */
  function follow({ phase, round_id, puzzle, you }) {
    if (seen === `${round_id} ${phase}`) return;
    seen = `${round_id} ${phase}`;
    clearInterval(mover);
    if (phase === "results") send({ type: "ready", ready: true });
    if (phase !== "racing" || !round_id || !puzzle || !you) return;
    const moves = solve(you.grid, puzzle) ?? [];
    let seq = you.seq;
    mover = setInterval(() => {
      const move = moves.shift();
      if (move) send({ type: "move", round_id, seq: ++seq, ...move });
      else clearInterval(mover);
    }, Number(pace));
  }

  /** @param {number} closeCode */
  function lost(closeCode) {
    socket.onclose = socket.onerror = null;
    clearInterval(mover);
    if (closeCode === 4000) process.exitCode = 1;
    if (closeCode >= 4000 && closeCode <= 4099) return;
    console.error("no connection: trying again in a second");
    setTimeout(connect, 1000);
  }

  socket.onopen = () => send({ type: "join", protocol: 1, role: "player", token });
  socket.onmessage = (event) => {
    const message = /** @type {ServerMessage} */ (JSON.parse(event.data));
    if (message.type === "state") follow(message);
    if (message.type === "error") console.error(message.message);
  };
  socket.onclose = (event) => lost(event.code);
  // Node 20 fires no close event for a connection that could not be made.
  socket.onerror = () => lost(1006);
}

connect();
