// The real binary on a free port, with a store of its own.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { FakeClock } from "./fake-clock.js";
import { despiteTakenPorts, end, freePort, launch } from "./processes.js";
import { nextRelease } from "./release.js";

export const BINARY = resolve(
  process.env.BINRACE_BIN ?? fileURLToPath(new URL("../../../target/debug/binrace", import.meta.url)),
);

/** Chromium is told that this is 127.0.0.1, but does not trust it as it does that. */
export const PLAIN_HOST = "party.test";

const zoneBehindUtc = (hours) => `Etc/GMT${hours < 0 ? "" : "+"}${hours}`;

/** A zone in which it is about noon, so that no test sees the day turn. */
const middayZone = () => zoneBehindUtc(new Date().getUTCHours() - 12);

/** Two zones that are exactly a day apart, and over half an hour from midnight. Moving a server between them turns its day. */
export const zonesADayApart = () =>
  ([11, 12].includes(new Date().getUTCHours()) ? [10, -14] : [12, -12]).map(zoneBehindUtc);

export class Server {
  #folder = mkdtempSync(join(tmpdir(), "binrace-browser-"));
  #child;
  #redis;
  #proxy;
  #flags;
  #binary;
  #clock;

  /**
   * With `subPath`, people reach it at that path of a real nginx, by a name that is no secure context.
   * `fakeClock` allows `skip`.
   */
  async start({ store = "sqlite", flags = [], subPath, fakeClock, binary = BINARY } = {}) {
    this.#binary = binary;
    if (fakeClock) this.#clock = new FakeClock(this.#folder);
    const storeFlags = store === "redis" ? ["--redis", await this.#startRedis()] : ["--data", this.#folder];
    const tournament = flags.includes("--tournament-at") ? [] : ["--tournament-at", "off"];
    const anySpeed = flags.includes("--min-cell-ms") ? [] : ["--min-cell-ms", "0"];
    this.timezone ??= middayZone();
    this.#flags = [...storeFlags, ...tournament, "--timezone", this.timezone, ...anySpeed, ...flags];
    if (subPath) await despiteTakenPorts(() => this.#startBehindProxy(subPath));
    else await this.restart();
  }

  /** On the same port as before, since pages are waiting there. */
  async restart() {
    const address = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const publicUrl = this.publicUrl ? ["--public-url", this.publicUrl] : [];
    const start = () =>
      launch(this.#binary, ["serve", "--listen", address, ...this.#flags, ...publicUrl], /listening on (\S+)\n/, {
        cwd: this.#folder,
        variables: this.#clock?.variables,
      });
    const { child, match } = await despiteTakenPorts(start);
    this.#child = child;
    this.#clock?.follow(child);
    this.url = `${match[1]}/`;
  }

  /** Gives way to this tree's binary. @param {(script: string) => string} [edit] changes the client's scripts first */
  async upgrade(edit) {
    const next = edit ? nextRelease(BINARY, this.#folder, edit) : BINARY;
    await end(this.#child, "SIGTERM");
    this.#binary = next;
    await this.restart();
  }

  /** Moves the clocks of the server and its Redis forward. A browser's own clock is moved with `page.clock`. */
  skip(seconds) {
    this.#clock.skip(seconds);
  }

  /** Runs an operator's command on its store, and returns what that printed. */
  operate(...words) {
    const options = { encoding: "utf8", stdio: "pipe" };
    return execFileSync(BINARY, [...words, ...this.#flags.slice(0, 2)], options).trim();
  }

  kill() {
    return end(this.#child, "SIGKILL");
  }

  /** `SIGSTOP` leaves its sockets open and silent, as a dead link does. */
  signal(name) {
    this.#child.kill(name);
  }

  async remove() {
    await this.kill();
    await end(this.#redis, "SIGKILL");
    await end(this.#proxy, "SIGKILL");
    this.#clock?.remove();
    rmSync(this.#folder, { recursive: true, force: true });
  }

  async #startBehindProxy(subPath) {
    const port = await freePort();
    this.publicUrl = `http://${PLAIN_HOST}:${port}/${subPath}/`;
    await this.kill();
    await this.restart();
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
      (name) => `${name}_temp_path ${this.#folder};`,
    );
    const configuration = `daemon off; master_process off; pid ${this.#folder}/nginx.pid; error_log stderr notice; events {}
      http { access_log off; error_log stderr; ${temporary.join(" ")}
        server { listen 127.0.0.1:${port};
          location /${subPath}/ {
            proxy_pass ${this.url}; proxy_http_version 1.1; proxy_set_header Host $http_host;
            proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $http_connection;
      } } }`;
    writeFileSync(join(this.#folder, "nginx.conf"), configuration);
    // It names its event method once it is listening.
    this.#proxy = (
      await launch("nginx", ["-e", "stderr", "-c", join(this.#folder, "nginx.conf")], /event method/)
    ).child;
  }

  #startRedis() {
    return despiteTakenPorts(async () => {
      const port = await freePort();
      const args = ["--port", port, "--bind", "127.0.0.1", "--dir", this.#folder, "--save", "", "--appendonly", "yes"];
      this.#redis = (
        await launch("redis-server", args, /Ready to accept connections/, { variables: this.#clock?.variables })
      ).child;
      this.#clock?.follow(this.#redis);
      return `redis://127.0.0.1:${port}`;
    });
  }
}

/** The solution's digits, row by row, as one string. */
export function solve(puzzle) {
  const answer = execFileSync(BINARY, ["solve", "-", "--format", "json"], { input: JSON.stringify(puzzle) });
  return JSON.parse(answer).solution.join("");
}
