// Race now, from the home page to the next visitor's ghost.
import assert from "node:assert/strict";
import { audit } from "./rig/audit.js";
import { scene } from "./rig/scene.js";
import { PHONE } from "./rig/stage.js";

async function raceNow(person, { named = false } = {}) {
  await person.page.goto("./");
  if (named) await person.takeName();
  await person.press("Race now");
  await person.grid.study();
}

for (const store of ["sqlite", "redis"]) {
  const name = `one tap leads a new visitor into a race on ${store}, and the next visitor races their ghost`;
  scene(
    name,
    async (stage) => {
      const [first, next] = [await stage.person("first", PHONE), await stage.person("next")];
      await raceNow(first);
      const lanes = await first.texts(".named .lane", 4);
      assert.deepEqual(
        lanes.map((lane) => lane.split(" ").at(-1)),
        ["you", "computer", "computer", "computer"],
      );
      const firstName = lanes[0].replace(" you", "");
      await first.grid.finish();
      await first.sees("You win");
      await first.sees(/^Provisional rating1\d{3} \+\d+$/);
      assert.equal(
        await first.page
          .locator(".solved [role=gridcell]")
          .allTextContents()
          .then((all) => all.join("")),
        first.grid.solution,
      );

      // Two visitors may be suggested one name, and the ghost's would then be marked.
      await raceNow(next, { named: true });
      await next.sees(new RegExp(`^${firstName} ghost`), ".lanes");
      await next.sees(/^0:0\d\.\d$/, ".lanes");
      await next.grid.finish();
      await next.sees(`${firstName} wins`);
      await next.sees("2nd", ".stamp");
      await next.sees("it is not on the fastest board");
      assert.equal(await next.control("Challenge a friend").count(), 0);

      await next.press("Replay");
      await next.sees("Right digits over time");
      assert.equal(await next.control("Share this replay").count(), 0);

      await first.press("Again");
      await first.page.waitForURL(/race/);
      const played = first.grid.puzzle;
      await first.grid.study();
      assert.notDeepEqual(first.grid.puzzle, played);
    },
    { store },
  );
}

scene("two strangers meet, the finisher moves on without waiting, and the one who gives up is last", async (stage) => {
  const [ana, ben] = [await stage.person("Ana", PHONE), await stage.person("Ben", PHONE)];
  for (const person of [ana, ben]) {
    await person.page.goto("./");
    await person.takeName();
  }
  await Promise.all([ana, ben].map((person) => person.press("Race now")));
  await Promise.all([ana, ben].map((person) => person.grid.study()));
  assert.equal(ana.page.url(), ben.page.url());
  const empties = await ben.grid.empties();
  await ben.grid.type(empties.slice(0, 8));
  await ben.sees("1st", ".place");
  await ana.sees("8/21", ".lanes");
  await audit(ben, "quick-play");

  await ben.glimpses("Ana passes you", () => ana.grid.type(empties.slice(0, 12)));
  await ben.sees("2nd", ".place");
  await ana.grid.finish();
  await audit(ana, "quick-waiting");
  await ana.press("Again, without waiting");
  await ana.page.waitForURL((url) => url.href !== ben.page.url());

  await ben.confirmFromMenu("Give up");
  await ben.sees("You gave up or left, which counts as last.");
  await ben.sees(/^Provisional rating1\d{3} −\d+$/);
  assert.match((await ben.texts("tr.own"))[0], /^4 Ben/);
  await audit(ben, "quick-results");

  const stranger = await stage.person("Zoe");
  await stranger.page.goto(ben.page.url());
  await stranger.sees("Not your race");
  await ben.page.goto("./");
  await ben.sees(/^1\d{3}\?$/, ".tallies");
  assert.equal(await ben.page.getByText("Learn how").count(), 0);
  await audit(ben, "home-returning");
});
