// A family's league on their phones, and the home page's ways back to a group.
import assert from "node:assert/strict";
import { audit } from "./rig/audit.js";
import { scene } from "./rig/scene.js";
import { PHONE } from "./rig/stage.js";

const DAY_S = 86_400;

async function found(stage, name, options = PHONE) {
  const owner = await stage.person(name, options);
  await owner.page.goto("./");
  await owner.press("Start a league");
  await owner.field("Name of the league").fill("The <b>Peeters</b> family");
  await owner.field("Puzzle").selectOption("mini");
  await owner.takeName();
  await audit(owner, "league-start");
  await owner.press("Start a league");
  return [owner, await owner.field("Invite link").inputValue()];
}

async function joined(stage, name, link, options = PHONE) {
  const member = await stage.person(name, options);
  await member.page.goto(link);
  await member.takeName();
  await member.press("Join");
  await member.sees("This week");
  return member;
}

async function playMini(person, midway) {
  await person.press("Play today's mini");
  await person.press("Start");
  await person.grid.study();
  await midway?.();
  await person.grid.finish();
  await person.control("Copy the table").waitFor();
}

const hint = (person) => async () => {
  const before = await person.grid.digits();
  await person.page.getByRole("button", { name: /^Hint/ }).click();
  while ((await person.grid.digits()) === before);
};

const table = (person, name, rows) => person.texts(`table[aria-label="${name}"] tbody tr`, rows);

scene(
  "a family plays through a week: ghosts, the table for the chat, a winner and their records",
  async (stage) => {
    const [ana, link] = await found(stage, "Ana");
    await audit(ana, "league-new");
    const ben = await stage.person("Ben", { ...PHONE, timezoneId: "America/Los_Angeles" });
    await ben.page.goto(link);
    await ben.sees("Join The <b>Peeters</b> family");
    await ben.takeName();
    await audit(ben, "league-door");
    await ben.press("Join");
    await ben.sees("Nobody has played yet.");

    await playMini(ana);
    await ben.page.reload();
    await ben.sees("No time yet: Ben.");
    assert.equal(await ben.page.locator("a[href^=replay]").count(), 0);
    await audit(ben, "league-unplayed");
    await playMini(ben, async () => {
      assert.match((await ben.texts(".lanes .lane", 2))[1], /^Ana ghost/);
      await audit(ben, "league-ghost");
      for (let hints = 0; hints < 3; hints++) await hint(ben)();
    });
    await audit(ben, "league-result");
    const chat = await ben.copied("Copy the table");
    assert.match(
      chat,
      /^The <b>Peeters<\/b> family · \d+ \w+ \d{4}\n🥇 Ana \d:\d\d\.\d\n🥈 Ben \d:\d\d\.\d\nhttp\S+\/daily\?kind=mini$/u,
    );

    await ben.press("Open the league");
    await ben.sees("won 0, lost 1");
    assert.match((await table(ben, "This week", 2)).join("|"), /^1 Ana .* 2\|2 Ben you .* 1$/);
    await audit(ben, "league");
    await ben.page.getByRole("link", { name: /replay of Ana/ }).click();
    await ben.page.waitForURL(/replay/);

    await ana.press("Open the league");
    await table(ana, "Today", 2);
    stage.server.skip(DAY_S);
    await ana.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await ana.sees("Nobody has played yet.");
    await ana.control("Play today's mini").waitFor();
    await ana.press("Yesterday");
    assert.match((await table(ana, "Yesterday", 2))[0], /^1 Ana you/);

    stage.server.skip(6 * DAY_S);
    await ana.page.goto("./");
    await audit(ana, "league-home");
    await ana.press("The <b>Peeters</b> family");
    await ana.sees(/^Week of .* · 2 points$/);
    await ana.sees("won 1, lost 0");
    await audit(ana, "league-next-week");
  },
  { fakeClock: true },
);

scene("the owner removes a member, changes the link and hands the league over", async (stage) => {
  const [ana, link] = await found(stage, "Ana");
  const [ben, cleo] = [await joined(stage, "Ben", link), await joined(stage, "Cleo", link)];
  await ana.page.reload();

  await ana.open("Options for Cleo", "Cleo");
  await ana.open("Remove", "Remove Cleo?");
  await ana.conclude("Remove");
  await ana.sees("2 members");
  await cleo.page.reload();
  await cleo.press("Join");
  await cleo.sees("The owner has removed you from this league.");

  await ana.open("Change the link");
  await ana.conclude("Change the link");
  await ana.sees("The league has a new link.");
  const newLink = await ana.field("Invite link").inputValue();
  await cleo.page.reload();
  await cleo.sees("No such league");
  await ben.page.reload();
  await ben.page.waitForURL(newLink);

  await ana.open("Options for Ben", "Ben");
  await ana.open("Hand over the league");
  await ana.conclude("Hand over the league");
  await ana.control("Change the link").waitFor({ state: "detached" });
  await ana.page.getByRole("dialog").waitFor({ state: "detached" });
  await ana.open("Leave the league");
  await ana.press("Leave the league");
  await ana.control("Start a league").waitFor();
  assert.equal(await ana.page.getByText("Your leagues").count(), 0);
  await ben.page.reload();
  await ben.open("Leave the league");
  await ben.sees("You are its last member, so the league ends.");
});

scene("a code that is typed at home leads to its room, and another device finds the way back", async (stage) => {
  const [teacher] = await stage.lobby(["Ms Claes"], { title: "Class 3b" });
  const race = teacher.room.code;
  await teacher.makeRoom("tournament", { title: "Friday club" });
  const pupil = await stage.person("Finn", PHONE);
  const type = async (code) => {
    await pupil.field("Have a code?").fill(code);
    await pupil.press("Go");
  };
  await pupil.page.goto("./");

  await type("abcd2345");
  await pupil.sees("Nothing has that code.");
  assert.equal(await pupil.field("Have a code?").inputValue(), "abcd2345");
  await type(` ${race.slice(0, 4).toUpperCase()} ${race.slice(4)}`);
  await pupil.page.waitForURL(`r/${race}`);
  await pupil.takeName();
  await pupil.press("Join");
  await teacher.sees("Finn");
  await pupil.page.goto("./");
  await type(`${stage.server.url}r/${teacher.room.code}?x`);
  await pupil.control("Menu").waitFor();

  const tablet = await stage.person("Finn", {
    ...PHONE,
    storageState: { cookies: await pupil.page.context().cookies() },
  });
  for (const page of ["me", "./"]) {
    await tablet.page.goto(page);
    await tablet.sees("Friday club");
    await tablet.sees("Class 3b");
  }
  await audit(tablet, "home-groups");
  await tablet.press("Go back");
  await tablet.page.waitForURL(`r/${race}`);
});
