// How the client's files arrive: on a first visit, with no signal, and across an upgrade from the last release.
import assert from "node:assert/strict";
import { releasedBinary } from "../compatibility/released.js";
import { scene } from "./rig/scene.js";
import { PLAIN_HOST } from "./rig/server.js";
import { PHONE } from "./rig/stage.js";

const script = (person) => person.page.locator("script[type=module]").getAttribute("src");

/** Waits until the service worker has a copy of the page, and of a file in the page's build. */
const cached = async (person, path) =>
  person.page.evaluate(
    async (urls) => {
      for (const url of urls) while (!(await caches.match(url))) await new Promise(requestAnimationFrame);
    },
    ["r/-", (await script(person)).replace("main.js", path)],
  );

scene("from a cold invite link to a seat takes at most 12 requests and 60 KB, headers included", async (stage, t) => {
  const [ana] = await stage.lobby(["Ana"]);
  const guest = await stage.person("guest", PHONE);
  const requests = [];
  guest.page.on("request", (request) => requests.push(request));
  let sockets = 0;
  guest.page.on("websocket", () => sockets++);
  // The worst case: on plain HTTP a browser takes gzip, and no Brotli.
  const link = new URL(ana.page.url());
  link.hostname = PLAIN_HOST;

  await guest.page.goto(link.href);
  await guest.press("Join");
  await guest.sees("Waiting for Ana to start");

  const sizes = await Promise.all(requests.map((request) => request.sizes()));
  const bytes = sizes.reduce((sum, size) => sum + size.responseHeadersSize + size.responseBodySize, 0);
  t.diagnostic(`${requests.length + sockets} requests, ${bytes} bytes`);
  assert.ok(requests.length + sockets <= 12, requests.map((request) => request.url()).join("\n"));
  assert.ok(bytes < 60_000, `${bytes} bytes`);
  // How often a browser asks for a picture depends on timing, so the count holds only while there are none.
  const files = requests.map((request) => request.url()).filter((url) => url.includes("/assets/"));
  assert.deepEqual(
    files.filter((url) => !/\.(js|css)$/.test(url)),
    [],
  );
});

scene("a link with a trailing slash seats a newcomer, who can then reload with no signal", async (stage) => {
  const [ana] = await stage.lobby(["Ana"]);
  const ben = await stage.person("Ben", { serviceWorkers: "allow" });
  await ben.join(`${ana.page.url()}/`);
  await ana.sees("2 players");
  await ana.press("Start");
  const digits = await ben.grid.digits();
  await cached(ben, "main.js");
  await ben.page.goto(`${ana.page.url()}/`);
  await ben.grid.digits();
  await cached(ben, "styles/site.css");

  await stage.server.kill();
  await ben.page.goto(`${ana.page.url()}/`);

  assert.equal(await ben.grid.digits(), digits);
});

scene("with no signal, a room can still load the code that it had not needed yet", async (stage) => {
  const [ana] = await stage.racing(["Ana"], {}, { serviceWorkers: "allow" });
  await cached(ana, "room/settings/form.js");

  await stage.server.kill();
  await ana.open("Menu");
  await ana.open("Settings");

  await ana.field("Allow Check and Hint").waitFor();
});

scene(
  "a tab of the last release races on through the upgrade, and its worker then keeps the new client",
  async (stage) => {
    const [ana] = await stage.racing(["Ana"], {}, { serviceWorkers: "allow" });
    const before = await script(ana);
    await ana.grid.type((await ana.grid.empties()).slice(0, 3));
    await cached(ana, "main.js");

    await stage.server.upgrade();
    // The form is loaded only now, from a server that has no such file of its own.
    await ana.open("Menu");
    await ana.open("Settings");
    await ana.conclude("Apply");
    await ana.conclude("Close");
    await ana.grid.finish();
    await ana.sees("You win");
    assert.equal(await script(ana), before);

    // A page that takes too long is answered from the service worker's copy.
    do await ana.page.reload();
    while ((await script(ana)) === before);
    await ana.press("Rematch");
    const digits = await ana.grid.digits();
    await cached(ana, "main.js");
    await stage.server.kill();
    await ana.page.reload();
    assert.equal(await ana.grid.digits(), digits);
  },
  { binary: releasedBinary() },
);
