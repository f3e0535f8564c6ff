// The manual's steps for nginx, on top of the limits that Debian and systemd give it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { despiteTakenPorts, end, freePort, launch } from "../browser/rig/processes.js";
import { Server } from "../browser/rig/server.js";
import { ROOT } from "../compatibility/released.js";

/** A proxied socket takes two files, so this many are past the 1,024 files as well as the 768 connections. */
const SOCKETS = 800;
const HANDSHAKE = {
  connection: "upgrade",
  upgrade: "websocket",
  "sec-websocket-version": "13",
  "sec-websocket-key": "AAAAAAAAAAAAAAAAAAAAAA==",
};
const JOIN = Buffer.from(JSON.stringify({ type: "join", protocol: 1, role: "spectator" }));
/** One text frame, with a mask of zeros. */
const JOIN_FRAME = Buffer.from([0x81, 0x80 | JOIN.length, 0, 0, 0, 0, ...JOIN]);

const debiansConfiguration = (site) => `daemon off; worker_processes 1; pid nginx.pid; error_log stderr notice;
events {
  worker_connections 768;
}
http {
  access_log off;
  ${["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path temp;`).join(" ")}
  ${site}
}`;

async function startNginx(t, node, sedRuns) {
  const folder = mkdtempSync(join(tmpdir(), "binrace-nginx-"));
  const file = join(folder, "nginx.conf");
  const port = await freePort();
  const site = readFileSync(join(ROOT, "deploy/nginx.conf"), "utf8")
    .replace("listen 80;", `listen 127.0.0.1:${port};`)
    .replace("127.0.0.1:8080", new URL(node.url).host);
  writeFileSync(file, debiansConfiguration(site));
  for (let run = 0; run < sedRuns; run++) {
    writeFileSync(file, execFileSync("sed", ["-f", join(ROOT, "deploy/nginx-limits.sed"), file]));
  }
  const command = 'ulimit -Sn 1024 && exec nginx -e stderr -c nginx.conf -p "$PWD"';
  const { child } = await launch("sh", ["-c", command], /start worker process \d/, { cwd: folder });
  t.after(async () => {
    await end(child, "SIGTERM");
    rmSync(folder, { recursive: true });
  });
  return port;
}

async function newRoom({ url }) {
  const post = async (path, body, headers) =>
    (await fetch(`${url}api/${path}`, { method: "POST", body: JSON.stringify(body), headers })).json();
  const { token } = await post("players", { name: "Ana" });
  return (await post("rooms", {}, { authorization: `Bearer ${token}` })).code;
}

/** It joins, or the server would close it after 10 s, and so make room for another on a slow machine.
 * @returns {Promise<import("node:net").Socket | null>} */
const openSocket = (port, code) =>
  new Promise((done) =>
    request({ host: "127.0.0.1", port, path: `/ws/${code}`, headers: HANDSHAKE, agent: false })
      .on("upgrade", (_, socket) => {
        socket.on("error", () => {}).write(JOIN_FRAME);
        done(socket.resume());
      })
      .on("response", () => done(null))
      .on("error", () => done(null))
      .end(),
  );

async function socketsHeld(t, sedRuns) {
  const node = new Server();
  t.after(() => node.remove());
  await node.start({ flags: ["--trusted-proxy", "127.0.0.1"] });
  const port = await despiteTakenPorts(() => startNginx(t, node, sedRuns));
  const [code, sockets] = [await newRoom(node), []];
  while (sockets.length < SOCKETS) {
    const socket = await openSocket(port, code);
    if (!socket) break;
    sockets.push(socket);
  }
  const held = sockets.filter((socket) => socket.readable).length;
  for (const socket of sockets) socket.destroy();
  return held;
}

test("nginx as Debian ships it runs out of connections", async (t) => {
  assert.ok((await socketsHeld(t, 0)) < SOCKETS);
});

test("it holds them all once its limits are raised, even if that step is run twice", async (t) => {
  assert.equal(await socketsHeld(t, 2), SOCKETS);
});
