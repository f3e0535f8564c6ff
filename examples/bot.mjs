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

/**
 * Whether digits and dots break no rule so far.
 * @param {string[][]} grid
 * @param {Puzzle} puzzle
 */
function isLegal(grid, { signs, unique_lines }) {
  const rows = grid.map((row) => row.join(""));
  const columns = [...(rows[0] ?? "")].map((_, col) => rows.map((row) => row[col]).join(""));
  /** @param {string} line */
  const fits = (line) =>
    !/000|111/.test(line) &&
    line.split("0").length - 1 <= Math.floor(line.length / 2) &&
    line.split("1").length - 1 <= Math.ceil(line.length / 2);
  /** @param {string[]} lines */
  const differ = (lines) => lines.every((line, index) => line.includes(".") || lines.indexOf(line) === index);
  return (
    [...rows, ...columns].every(fits) &&
    (!unique_lines || (differ(rows) && differ(columns))) &&
    signs.every(({ cells, sign }) => {
      const [first, second] = cells.map(([row, col]) => rows[row]?.[col]);
      return first === "." || second === "." || (first === second) === (sign === "=");
    })
  );
}

/**
 * Backtracking that takes forced cells first, which is enough up to 14×14 or so.
 * @param {string[][]} grid
 * @param {Puzzle} puzzle
 * @returns {{row: number, col: number, value: number}[] | null} the moves that finish the grid
 */
function solve(grid, puzzle) {
  /** @type {(row: number, col: number, value: number) => string[][]} */
  const withDigit = (row, col, value) =>
    grid.map((line, r) => (r === row ? line.map((digit, c) => (c === col ? String(value) : digit)) : line));
  const empty = grid.flatMap((line, row) => line.flatMap((digit, col) => (digit === "." ? [{ row, col }] : [])));
  /** @param {{row: number, col: number}} cell */
  const choices = ({ row, col }) => [0, 1].filter((value) => isLegal(withDigit(row, col, value), puzzle));
  const cell = empty.find((cell) => choices(cell).length < 2) ?? empty[0];
  if (!cell) return [];
  for (const value of choices(cell)) {
    const rest = solve(withDigit(cell.row, cell.col, value), puzzle);
    if (rest) return [{ ...cell, value }, ...rest];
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
    const grid = you.grid.map((row) => [...row]);
    const moves = solve(grid, puzzle) ?? [];
    let seq = you.seq;
    mover = setInterval(() => {
      const move = moves.shift();
      if (move) send({ type: "move", round_id, seq: ++seq, ...move });
      else clearInterval(mover);
    }, Number(pace));
  }

  socket.onopen = () => send({ type: "join", protocol: 1, role: "player", token });
  socket.onmessage = (event) => {
    const message = /** @type {ServerMessage} */ (JSON.parse(event.data));
    if (message.type === "state") follow(message);
    if (message.type === "error") console.error(message.message);
  };
  socket.onclose = ({ code }) => {
    clearInterval(mover);
    if (code < 4000 || code > 4099) setTimeout(connect, 1000);
    if (code === 4000) process.exitCode = 1;
  };
}

connect();
