// A race from the home page to the boards, and through every kind of interruption.
import assert from "node:assert/strict";
import { assertUncovered, audit } from "./rig/audit.js";
import { scene } from "./rig/scene.js";

for (const store of ["sqlite", "redis"]) {
  scene(
    `two pages race a 10×10 on ${store}, and their times outlast a restart`,
    async (stage) => {
      const [ana, ben] = [await stage.person("Ana"), await stage.person("Ben")];
      await ana.page.goto("./");
      await ana.takeName();
      await ana.press("Race friends");
      await ben.join(await ana.copied("Invite"));
      await ana.sees("2 players");
      await ana.press("10×10 hard");
      await ben.sees("10×10 hard");
      await ben.glimpses("Get ready", () => ana.press("Start"));
      await ana.grid.study();
      await ben.grid.study();
      assert.deepEqual(ben.grid.puzzle, ana.grid.puzzle);

      const cells = await ana.grid.empties();
      await ben.grid.type(cells.slice(0, 20));
      await ana.sees(`20/${cells.length}`, ".lanes");
      const beforeReload = await ben.grid.digits();
      await ben.page.reload();
      assert.equal(await ben.grid.digits(), beforeReload);
      await ana.grid.click(cells.slice(0, 15));
      await ana.grid.finish();
      await ana.sees("Saved to the");
      await ben.grid.finish();
      await ben.sees("Ana wins");
      await ben.sees("Saved to the");
      const times = await ben.texts(".ranking tbody .figure:nth-child(3)", 2);
      assert.deepEqual(await ben.texts(".ranking tbody .figure:nth-child(4)", 2), ["2", "1"]);

      await stage.server.kill();
      await stage.server.restart();
      await ben.page.goto("boards");
      assert.deepEqual(await ben.texts("tbody tr", 2), [`1 Ana ${times[0]}`, `2 Ben you ${times[1]}`]);
      await ben.press("Solved");
      await ben.sees("Puzzles", "thead");
      assert.deepEqual(await ben.texts("tbody tr", 2), ["1 Ana 1", "2 Ben you 1"]);
    },
    { store },
  );
}

scene("play goes on through kill -9, and every move is there after the restart", async (stage) => {
  const [ana, ben] = await stage.racing(["Ana", "Ben"]);
  const cells = await ana.grid.empties();
  await ana.grid.type(cells.slice(0, 3));
  await ben.grid.type(cells.slice(0, 2));
  const gridBox = await ana.page.locator("puzzle-grid").boundingBox();

  await stage.server.kill();
  await ana.sees("Reconnecting");
  await ana.grid.type(cells.slice(3, 7));
  await ben.grid.fill();
  await ben.sees("It is sent as soon as you are back online");
  assert.deepEqual(await ana.page.locator("puzzle-grid").boundingBox(), gridBox);
  await audit(ana, "reconnecting");
  await assertUncovered(ana, "puzzle-grid", ".reconnecting");
  const played = await ana.grid.digits();
  // Her unsent moves now exist in storage alone.
  const link = ana.page.url();
  await ana.page.goto("about:blank");

  await stage.server.restart();
  await ben.sees("Saved to the");
  await ana.page.goto(link);
  await ben.sees(`7/${cells.length}`);
  assert.equal(await ana.grid.digits(), played);
});

scene("a link that has gone silent is noticed, and no move is lost on it", async (stage) => {
  const [ana] = await stage.racing(["Ana"]);
  stage.server.signal("SIGSTOP");
  await ana.grid.fill();
  await ana.sees("Reconnecting");
  stage.server.signal("SIGCONT");
  await ana.sees("You win");
});

scene("a reload with no signal still shows the game, and its moves are sent later", async (stage) => {
  const [ana] = await stage.racing(["Ana"], {}, { serviceWorkers: "allow" });
  await ana.grid.type((await ana.grid.empties()).slice(0, 3));
  await ana.page.evaluate(async () => {
    const files = performance.getEntriesByType("resource").filter(({ name }) => /\.(js|css)$/.test(name));
    for (const url of ["r/-", ...files.map((file) => file.name)]) {
      while (!(await caches.match(url))) await new Promise(requestAnimationFrame);
    }
  });
  const played = await ana.grid.digits();

  await stage.server.kill();
  await ana.page.reload();
  assert.equal(await ana.grid.digits(), played);
  await ana.grid.fill();
  await stage.server.restart();
  await ana.sees("You win");
});

scene("a refused move leaves the backlog, and the grid falls back into step", async (stage) => {
  const [ana] = await stage.racing(["Ana"]);
  const [cell] = await ana.grid.empties();
  await ana.grid.type([cell]);
  const played = await ana.grid.digits();
  const given = ana.grid.puzzle.grid.join("").search(/[01]/);
  const key = `binrace/backlog:${ana.room.code}`;
  await ana.page.evaluate(
    ([key, row, col]) => {
      const backlog = JSON.parse(localStorage[key]);
      backlog.messages.push({ type: "move", row, col, value: null, seq: 2 });
      localStorage[key] = JSON.stringify(backlog);
    },
    [key, Math.floor(given / 6), given % 6],
  );

  await ana.page.reload();
  await ana.page.waitForFunction((key) => JSON.parse(localStorage[key]).messages.length === 1, key);
  assert.equal(await ana.grid.digits(), played);
  assert.deepEqual(
    await ana.page.evaluate((key) => JSON.parse(localStorage[key]).messages.map(({ seq }) => seq), key),
    [1],
  );
  await ana.grid.finish();
  await ana.sees("You win");
});

scene("a backlog is dropped once another device has moved", async (stage) => {
  const [ana, ben] = await stage.racing(["Ana", "Ben"]);
  const cells = await ana.grid.empties();
  const link = ana.page.url();
  await stage.server.kill();
  await ana.grid.typeWrong(cells.slice(0, 4));
  await ana.page.goto("about:blank");
  await stage.server.restart();

  const phone = await stage.person("Ana");
  await phone.page.context().addCookies(await ana.page.context().cookies());
  await phone.page.goto(link);
  await phone.grid.study();
  await phone.grid.type(cells.slice(-1));
  await ben.sees(`1/${cells.length}`);
  const onPhone = await phone.grid.digits();

  await ana.page.goto(link);
  assert.equal(await ana.grid.digits(), onPhone);
  await phone.sees("Playing somewhere else");
});

scene("moves made offline just after changing devices outlast a reload", async (stage) => {
  const [ana] = await stage.racing(["Ana"], { assists: true });
  const cells = await ana.grid.empties();
  const link = ana.page.url();
  await ana.grid.typeWrong(cells.slice(0, 1));
  // A Check is answered only once it is durable, so the move before it outlasts the kill.
  await ana.page.keyboard.press("c");
  await ana.sees("1 wrong digit");
  const phone = await stage.person("Ana");
  await phone.page.context().addCookies(await ana.page.context().cookies());
  await phone.page.goto(link);
  await phone.grid.study();
  await ana.sees("Playing somewhere else");

  await stage.server.kill();
  await phone.grid.type(cells.slice(0, 4));
  const played = await phone.grid.digits();
  await phone.page.goto("about:blank");
  await stage.server.restart();
  await phone.page.goto(link);
  assert.equal(await phone.grid.digits(), played);
  await phone.grid.finish();
  await phone.sees("You win");
});

scene("the countdown names the puzzle and shows none of it", async (stage) => {
  const [ana] = await stage.lobby(["Ana"], { countdown_s: 60 });
  await ana.press("Start");
  await ana.sees(/^\d+$/, ".countdown");
  assert.deepEqual(await ana.texts(".heading"), ["Get ready 6×6 easy"]);
  assert.equal(await ana.page.getByRole("gridcell").count(), 0);
  await audit(ana, "countdown");
});
