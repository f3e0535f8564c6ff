// Many players at once, on the wire: one page holds all their sockets.
import { solve } from "./server.js";

export class Crowd {
  /** Seats a player of each name in the room. */
  static async join(stage, code, names, { bot = false } = {}) {
    const { page } = await stage.person("the crowd");
    await page.goto("learn");
    await page.evaluate(seatAll, { code, names, bot });
    return Object.assign(new Crowd(), { page });
  }

  /** The solution of the round with this number, once it is being raced. */
  async solution(round) {
    const puzzle = await this.page.evaluate(async (round) => {
      const [first] = globalThis.crowd;
      await first.until(({ state }) => state.round === round && state.phase === "racing");
      return first.last.state.puzzle;
    }, round);
    return solve(puzzle);
  }

  /** Each fills their share of the empty cells, from 0 to 1, in turn. Those who finish wait for `saved`.
   * Whoever has no share is left out. */
  play(solution, shares) {
    return this.page.evaluate(playAll, { solution, shares });
  }
}

async function seatAll({ code, names, bot }) {
  globalThis.crowd = [];
  for (const name of names) {
    const request = {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ name, bot }),
    };
    const { token } = await (await fetch("api/players", request)).json();
    const socket = new WebSocket(new URL(`ws/${code}`, document.baseURI).href.replace("http", "ws"));
    const player = { seq: 0, last: {}, send: (message) => socket.send(JSON.stringify(message)) };
    player.until = (holds) =>
      new Promise((done) => {
        player.check = () => holds(player.last) && done();
        player.check();
      });
    socket.onopen = () => player.send({ type: "join", protocol: 1, role: "player", token });
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      player.last[message.type] = message;
      player.check();
    };
    await player.until((last) => last.state);
    globalThis.crowd.push(player);
  }
}

async function playAll({ solution, shares }) {
  for (const [index, share] of shares.entries()) {
    const player = globalThis.crowd[index];
    if (share == null) continue;
    await player.until(
      (last) => last.state.phase === "racing" && last.state.puzzle.grid.join("").length === solution.length,
    );
    const { puzzle, round_id } = player.last.state;
    const width = puzzle.grid[0].length;
    const empties = [...puzzle.grid.join("")].flatMap((given, cell) => (given === "." ? [cell] : []));
    for (const cell of empties.slice(0, Math.round(empties.length * share))) {
      const move = { row: Math.floor(cell / width), col: cell % width, value: Number(solution[cell]) };
      player.send({ type: "move", round_id, seq: ++player.seq, ...move });
    }
    if (share === 1) await player.until((last) => last.saved?.round_id === round_id);
  }
}
