// One round of a race. A move is a message with a private answer, and progress is the room's synchronised state.

import { Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { Grid } from "./grid.mjs";

/** @typedef {import("@colyseus/core").Client} Client */
/** @typedef {{ seq: number, row: number, col: number, value: 0 | 1 | null }} Move */

const Player = schema({ name: t.string(), filled: t.uint16() }, "Player");
const Race = schema({ players: t.map(Player) }, "Race");

export class RaceRoom extends Room {
  /** @override */
  state = new Race();
  /** @type {string[]} */
  givens = [];
  startsAt = 0;
  /** @type {Map<string, { grid: Grid, seq: number }>} */
  runs = new Map();

  /**
   * @override
   * @param {{ givens?: string[] }} options
   */
  onCreate({ givens = [] }) {
    this.givens = givens;
    // The slowest rate that has progress reach the room within 100 ms. The default is twice as fast.
    this.patchRate = 100;
    // A host waits in line with all the other bots to take the seat that making the room reserved.
    this.seatReservationTimeout = 120;
    this.onMessage("start", () => this.start());
    this.onMessage("move", (client, move) => this.move(client, move));
    this.onMessage("leave", (client) => client.leave());
  }

  /**
   * @override
   * @param {Client} client
   * @param {{ name: string }} options
   */
  onJoin(client, { name }) {
    this.state.players.set(client.sessionId, new Player({ name, filled: 0 }));
    this.runs.set(client.sessionId, { grid: new Grid(this.givens), seq: 0 });
    client.send("round", { phase: "lobby" });
  }

  /**
   * @override
   * @param {Client} client
   */
  onLeave(client) {
    this.state.players.delete(client.sessionId);
    this.runs.delete(client.sessionId);
  }

  start() {
    this.startsAt = Date.now();
    this.broadcast("round", { phase: "racing", puzzle: this.givens.join("\n") });
  }

  /**
   * @param {Client} client
   * @param {Move} move
   */
  move(client, { seq, row, col, value }) {
    const run = this.runs.get(client.sessionId);
    const player = this.state.players.get(client.sessionId);
    if (!run || !player || !this.startsAt || !run.grid.isOpen(row, col) || ![0, 1, null].includes(value)) {
      client.send("error", { seq });
      return;
    }
    if (seq > run.seq) {
      run.seq = seq;
      run.grid.set(row, col, value);
    }
    const violations = run.grid.violations();
    client.send("moved", { seq, violations });
    player.filled = run.grid.filled(violations);
    if (player.filled === run.grid.openCount) {
      this.broadcast("finished", { player: client.sessionId, time_ms: Date.now() - this.startsAt });
    }
  }
}
