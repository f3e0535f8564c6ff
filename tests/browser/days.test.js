// Pages that stay open over midnight, streaks, and the daily's calendar.
import assert from "node:assert/strict";
import { audit } from "./rig/audit.js";
import { scene } from "./rig/scene.js";
import { zonesADayApart } from "./rig/server.js";

const DAY_MS = 86_400_000;

async function moveTo(stage, timezone) {
  await stage.server.kill();
  stage.server.timezone = timezone;
  await stage.server.start();
}

async function solveDaily(person) {
  await person.press("Start");
  await person.grid.study();
  await person.grid.finish();
  await person.sees("Saved");
}

/** The button of a day in the calendar, which is turned to its month if need be. */
async function dayButton(person, daysAgo) {
  const { today } = await (await person.page.request.get("api/site")).json();
  const date = new Date(Date.parse(today) - daysAgo * DAY_MS);
  if (date.getUTCDate() > Number(today.slice(8))) await person.press("Previous month");
  return person.page.getByRole("button", { name: new RegExp(`^${date.getUTCDate()} \\w+ \\d{4}`) });
}

scene("home, the daily and the boards follow midnight, and say when a streak needs yesterday's", async (stage) => {
  const [evening, morning] = zonesADayApart();
  await moveTo(stage, evening);
  const ana = await stage.person("Ana");
  await ana.page.clock.install();
  await ana.page.goto("daily");
  await ana.takeName();
  await (await dayButton(ana, 1)).click();
  await solveDaily(ana);
  const ben = await stage.person("Ben");
  await ben.page.clock.install();
  await ben.page.goto("daily");
  await ben.takeName();
  await ben.press("Play today's");
  await solveDaily(ben);
  const [daily, boards] = [await ben.newTab(), await ben.newTab()];
  await Promise.all([ana.page.goto("./"), ben.page.goto("./"), daily.page.goto("daily")]);
  await boards.page.goto("boards?board=daily");
  await Promise.all([ana.sees("1-day streak"), ben.sees("place 1 of 1"), daily.sees("Ben"), boards.sees("Ben")]);

  await stage.server.kill();
  for (const { page } of [ana, ben]) await page.clock.fastForward(DAY_MS);
  await ben.sees("A new day's puzzle is out.");
  await ben.control("Play today's").waitFor();
  await moveTo(stage, morning);

  await ben.sees(/The next comes at .* in [1-9]?\d:\d\d/);
  assert.deepEqual(await ben.texts(".cards .tag"), ["1-day streak"]);
  await daily.sees("Nobody has solved it yet.");
  await daily.control("Play today's").waitFor();
  await boards.sees("Nobody is on this board yet");
  assert.equal(await boards.control("Today").getAttribute("aria-pressed"), "true");

  await ana.sees("Solve it today to save your 1-day streak.");
  assert.equal(await ana.page.locator(".cards .tag").count(), 0);
  await audit(ana, "home-streak-to-save");
  await ana.press("Play yesterday's");
  await solveDaily(ana);
  await ana.page.goto("./");
  await ana.sees("2-day streak");
});

scene("a daily that was given up is offered to be finished, and is then solved", async (stage) => {
  const ana = await stage.person("Ana");
  await ana.page.goto("./");
  await ana.press("Play today's");
  await ana.press("Start");
  await ana.grid.study();
  await ana.grid.type((await ana.grid.empties()).slice(0, 5));
  const left = await ana.grid.digits();
  await ana.confirmFromMenu("Give up");
  await ana.sees("Not solved");

  await ana.page.goto("./");
  await ana.sees("You gave up your ranked attempt.");
  assert.equal(await ana.control("Play today's").count(), 0);
  await audit(ana, "home-given-up");
  await ana.press("Finish it unranked");
  await ana.press("Start");
  assert.equal(await ana.grid.digits(), left);
  await ana.grid.finish();
  await ana.sees("It counts on no board.");

  await ana.page.goto("daily");
  await ana.control("Your result").waitFor();
  await ana.sees("Nobody has solved it yet.");
});

scene("a daily that was solved long ago shows its result, not a fresh start", async (stage) => {
  const ana = await stage.person("Ana");
  await ana.page.goto("daily");
  await ana.press("Play today's");
  await solveDaily(ana);
  await ana.page.route("**/api/site", async (route) => {
    await route.fulfill({ json: { ...(await (await route.fetch()).json()), retention_ms: 0, room_retention_ms: 0 } });
  });

  await ana.page.goto("daily");
  await (await dayButton(ana, 0)).click();

  await ana.sees(/^You solved it in \d+:\d\d\.\d\. That game is too old to be opened\.$/);
  await ana.page.goto("me");
  await ana.sees("Daily, 10×10 hard");
  assert.equal(await ana.control("Daily, 10×10 hard").count(), 0);
});

scene("in a Persian locale, the month's name and its days are of one calendar", async (stage) => {
  const ana = await stage.person("Ana", { locale: "fa-IR" });
  await ana.page.goto("daily");
  const { today } = await (await ana.page.request.get("api/site")).json();

  // The site has no Persian, so the page is in English, for a region whose own calendar is not the Gregorian.
  assert.match((await ana.texts(".card h3"))[0], new RegExp(today.slice(0, 4)));
  const button = ana.page.locator(".calendar [aria-current]");
  const day = String(Number(today.slice(8)));
  assert.equal(await button.textContent(), day);
  assert.match(await button.getAttribute("aria-label"), new RegExp(`\\b${day}\\b.* ${today.slice(0, 4)}$`));
});

scene(
  "the list of tournaments shows one as on when its time comes, and drops one that is gone",
  async (stage) => {
    const ana = await stage.person("Ana");
    await ana.page.clock.install();
    await ana.page.goto("tournaments");
    await ana.sees(/^Starts in \d/);

    await stage.server.kill();
    await ana.page.clock.fastForward(DAY_MS / 2);
    await ana.sees("On now. You can still join.");
    await stage.server.start({ flags: ["--tournament-at", "off"] });

    await ana.stopsSeeing("On now");
    assert.equal(await ana.control("Enter lobby").count(), 0);
  },
  { flags: ["--tournament-at", "19:00"] },
);
