// The race as a Colyseus server. It keeps nothing, and prints its address as binrace does.

import { createServer } from "node:http";
import { defineRoom, defineServer } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { RaceRoom } from "./room.mjs";

const server = createServer({ keepAliveTimeout: 60_000 });
// binrace's interval. The default of 3 s would charge Colyseus for pings that binrace does not send.
const transport = new WebSocketTransport({ server, pingInterval: 20_000 });
await defineServer({ transport, greet: false, rooms: { race: defineRoom(RaceRoom) } }).listen(0, "127.0.0.1", 16_384);

const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
console.log(`listening on http://127.0.0.1:${port}`);
