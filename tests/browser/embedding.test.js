// The game in a newspaper's page. The newspaper is at `localhost` and the game at 127.0.0.1, which are two sites.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after } from "node:test";
import { Person } from "./rig/person.js";
import { scene } from "./rig/scene.js";
import { launchChromium, Stage } from "./rig/stage.js";

const newspaper = createServer((request, response) => {
  const framed = new URL(request.url, "http://localhost").searchParams.get("frame");
  response.setHeader("Content-Type", "text/html");
  response.end(`<h1>The Gazette</h1><input autofocus aria-label="Search">
<iframe src="${framed}" title="Binary puzzle" width="100%" height="760" allow="clipboard-write; web-share; screen-wake-lock"></iframe>`);
}).listen(0, "127.0.0.1");
await once(newspaper, "listening");
after(() => newspaper.close().closeAllConnections());

const PAPER = `http://localhost:${newspaper.address().port}`;
const EMBEDDED = { flags: ["--embed-origin", PAPER] };

/** Opens the newspaper, and gives the reader as they are in its frame. */
async function inFrame(stage, { name, page }, path, origin = PAPER) {
  await page.goto(`${origin}/?frame=${encodeURIComponent(stage.server.url + path)}`);
  const frame = await (await page.locator("iframe").elementHandle()).contentFrame();
  return new Person(name, Object.assign(frame, { keyboard: page.keyboard }));
}

const isShown = (reader) => reader.page.evaluate(() => Boolean(document.querySelector("#page")));

async function playDaily(stage, reader) {
  const framed = await inFrame(stage, reader, "daily?kind=mini");
  await framed.control("Play today's mini").waitFor();
  assert.equal(await reader.page.evaluate(() => document.activeElement.tagName), "INPUT");
  await framed.takeName();
  await framed.press("Play today's mini");
  await framed.press("Start");
  await framed.grid.study();
  await framed.grid.type((await framed.grid.empties()).slice(0, 2));
  await framed.grid.finish();
  await framed.sees("Saved");
  await framed.press("Earlier days");
  await framed.sees("place 1 of 1");
  assert.deepEqual(await reader.page.context().cookies(), []);
  return framed;
}

async function openProfile(reader, framed) {
  const [tab] = await Promise.all([reader.page.context().waitForEvent("page"), framed.press("Profile")]);
  return new Person(reader.name, tab);
}

scene(
  "a reader plays the daily in the newspaper, which shows the board, and takes their player to the site",
  async (stage) => {
    const ana = await stage.person("Ana");
    await playDaily(stage, ana);

    const board = await ana.page.evaluate(
      (url) => fetch(url).then((answer) => answer.json()),
      `${stage.server.url}api/boards/daily?kind=mini`,
    );
    assert.equal(board.entries[0].player.name, "Ana");
    const again = await inFrame(stage, ana, "daily?kind=mini");
    await again.sees("place 1 of 1");

    const profile = await openProfile(ana, again);
    await profile.sees("Ana", "main");
    await profile.control("Erase me").waitFor();
  },
  EMBEDDED,
);

scene(
  "it plays where the browser gives a frame neither cookies nor storage",
  async ({ server }, t) => {
    const browser = await launchChromium(["--test-third-party-cookie-phaseout"], ["ThirdPartyStoragePartitioning"]);
    t.after(() => browser.close());
    const stage = Object.assign(new Stage(browser), { server });
    const ana = await stage.person("Ana");

    const framed = await playDaily(stage, ana);

    await assert.rejects(
      framed.page.evaluate(() => localStorage.length),
      /Access is denied/,
    );
    await (await openProfile(ana, framed)).control("Erase me").waitFor();
    assert.deepEqual(stage.faults, []);
  },
  EMBEDDED,
);

scene(
  "a room in a frame races one on the site, and a reader with two players is asked which",
  async (stage) => {
    const [ana] = await stage.lobby(["Ana"]);
    const ben = await stage.person("Ben");
    await ben.makeRoom("solo", {});
    const framed = await inFrame(stage, { name: "Reader", page: ben.page }, `r/${ana.room.code}`);
    await framed.takeName();
    await framed.press("Join");
    await ana.sees("Reader");
    await ana.press("Start");
    await framed.grid.study();
    await framed.grid.finish();
    await ana.page.locator(".lane.finished").waitFor({ state: "attached" });

    await framed.press("binrace");
    const tab = await openProfile(ben, framed);
    await tab.sees("On the other site you play as Reader, and here as Ben.");
    await tab.press("Play as Reader");
    await tab.sees("This device has also played as Ben");
  },
  EMBEDDED,
);

scene(
  "the newspaper cannot act as its reader or frame their profile, and no other site frames anything",
  async (stage) => {
    const ana = await stage.person("Ana");
    await ana.makeRoom("solo", {});

    for (const path of ["me", "recover#secret", "admin", "from-frame", "leagues"]) {
      assert.equal(await isShown(await inFrame(stage, ana, path)), false, path);
    }
    assert.equal(await isShown(await inFrame(stage, ana, "daily", PAPER.replace("localhost", "127.0.0.1"))), false);
    assert.equal(await isShown(await inFrame(stage, ana, "daily")), true);
    const tries = [
      ["session", { method: "POST", credentials: "include" }],
      ["me", { headers: { Authorization: `Bearer ${ana.identity.token}` } }],
      ["boards/daily", { credentials: "include" }],
      ["boards/daily", {}],
    ];
    const read = ([api, tries]) =>
      Promise.all(
        tries.map(([path, options]) =>
          fetch(api + path, options).then(
            () => "read",
            () => "refused",
          ),
        ),
      );
    assert.deepEqual(await ana.page.evaluate(read, [`${stage.server.url}api/`, tries]), [
      "refused",
      "refused",
      "refused",
      "read",
    ]);
    stage.faults = stage.faults.filter((fault) => !fault.includes("frame-ancestors"));
  },
  EMBEDDED,
);
