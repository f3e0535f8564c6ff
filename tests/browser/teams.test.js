// Playing on one grid, in teams, and under the names that a room gives.
import assert from "node:assert/strict";
import { audit } from "./rig/audit.js";
import { other } from "./rig/grid.js";
import { scene } from "./rig/scene.js";
import { PHONE } from "./rig/stage.js";

const shows = (person, cell, digit) =>
  person.grid.marked(cell, { 0: ".zero", 1: ".one", ".": ":not(.zero, .one)" }[digit]);

/** Waits until the page's grid is this one. */
const settlesOn = (person, digits) => Promise.all([...digits].map((digit, cell) => shows(person, cell, digit)));

scene("two solve one grid together, and see where the other is, points and has filled", async (stage) => {
  const [ana, ben] = [await stage.person("Ana"), await stage.person("Ben", PHONE)];
  await ana.page.goto("./");
  await ana.takeName();
  await ana.press("Race friends");
  await ana.press("One grid");
  await ana.sees("Solve together");
  await ana.press("6×6 easy");
  await ben.join(await ana.copied("Invite"));
  await ben.sees("Everyone fills the same grid");
  await ana.sees("2 players");
  await audit(ana, "together-lobby");
  await ana.press("Start");
  await Promise.all([ana.grid.study(), ben.grid.study()]);
  const cells = await ana.grid.empties();

  await ana.grid.type(cells.slice(0, 4));
  await ben.grid.type(cells.slice(4, 10));
  await ana.sees("Ben", ".frame");
  await shows(ana, cells[9], ana.grid.solution[cells[9]]);
  await audit(ana, "together-play");

  await ben.press("Look here");
  await ana.glimpses("Ben points at row", () => ben.grid.cell(cells.at(-1)).tap());
  assert.equal((await ben.grid.digits())[cells.at(-1)], ".");
  await ben.glimpses("Ana points at row", () => ana.page.keyboard.press("g"));

  await ana.grid.finish();
  for (const person of [ana, ben]) await person.sees("Solved together in");
  await ben.sees("It counts on no board.");
  assert.deepEqual(await ben.texts(".ranking tbody tr", 2), [`Ana ${cells.length - 6}`, "Ben you 6"]);
  await audit(ben, "together-results");

  await ben.press("Replay");
  await ben.field("Time").press("End");
  await ben.sees("Last move: Ana");
  assert.deepEqual(await ben.texts(".roster li", 2), [`Ana ${cells.length - 6}`, "Ben 6"]);
  await audit(ben, "together-replay");
  await ben.page.goto("me");
  await ben.sees(/· together/);
});

scene("undo takes back only one's own moves, and a first tap leaves a teammate's digit alone", async (stage) => {
  const [ana, ben] = await stage.racing(["Ana", "Ben"], { teams: 1 });
  const [first, second, third] = await ana.grid.empties();
  const { solution } = ana.grid;
  await ana.grid.type([first]);
  await ana.grid.typeWrong([second]);
  await shows(ben, second, other(solution[second]));
  await ben.grid.type([second, third]);
  await shows(ana, third, solution[third]);

  await ana.press("Undo");
  await shows(ben, first, ".");
  await ana.page.keyboard.press("u");
  await ana.grid.cell(third).click();
  await ana.press("Redo");

  await shows(ben, first, solution[first]);
  for (const person of [ana, ben]) {
    const digits = await person.grid.digits();
    assert.deepEqual([digits[second], digits[third]], [solution[second], solution[third]]);
  }
});

scene("teams are chosen and dealt, see nothing of each other's digits, and take a place each", async (stage) => {
  const [ana, ben, cy] = await stage.lobby(["Ana", "Ben", "Cy"]);
  await ana.press("Teams");
  await ana.press("Deal teams");
  await ana.stopsSeeing("No team yet");
  await ana.field("Number of teams").selectOption("3");
  await ana.sees("Green team");
  await ana.field("Number of teams").selectOption("2");
  await ana.stopsSeeing("Green team");
  await ana.press("Join: Blue team");
  await ben.press("Join: Orange team");
  await ana.open("Options for Cy", "Cy");
  await ana.field("Team").selectOption("Orange team");
  await ana.conclude("Close");
  await cy.sees("Cy", ".teams .own");
  await audit(ana, "teams-lobby");
  await ana.press("Start");
  await Promise.all([ana, ben, cy].map((person) => person.grid.study()));
  const [givens, cells] = [await ana.grid.digits(), await ana.grid.empties()];

  await ben.grid.type(cells.slice(0, 7));
  await ana.sees(`7/${cells.length}`, ".lanes");
  assert.equal(await ana.grid.digits(), givens);
  const dee = await stage.person("Dee", PHONE);
  await dee.join(ana.page.url());
  await ana.sees("Dee", ".side .roster");
  await dee.grid.study();
  await dee.grid.type(cells.slice(0, 3));
  await audit(ana, "teams-play");
  await cy.grid.finish();
  await ben.sees("Your team leads");
  await audit(ben, "teams-waiting");
  await ana.grid.finish();

  await ben.sees("Your team wins");
  await dee.sees("Orange team wins");
  const teams = await dee.texts(".ranking .team", 2);
  assert.deepEqual(
    teams.map((row) => row.replace(/ [\d:.]+$/, "")),
    ["1 Orange team", "2 Blue team"],
  );
  await audit(ana, "teams-results");
  await dee.press("Replay");
  await dee.field("Time").press("End");
  assert.equal((await dee.texts(".tiles li", 2)).length, 2);
  await audit(dee, "teams-replay");
});

/** A small generator, so that a failure can be played again. */
const seeded = (seed) => (below) => {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed % below;
};

scene("crossing moves, a dead link, a reload and a crash leave the same grid on every page", async (stage) => {
  const people = await stage.racing(["Ana", "Ben", "Cy"], { teams: 1 });
  const cells = await people[0].grid.empties();
  const draw = seeded(16);
  const scribble = async (person) => {
    const moves = Array.from({ length: 6 }, () => [cells[draw(3)], ["0", "1", "Backspace"][draw(3)]]);
    for (const [cell, key] of moves) await person.grid.type([cell], () => key);
  };
  const scribbleAll = () => Promise.all(people.map(scribble));
  const troubles = {
    crossing: scribbleAll,
    async deadLink() {
      stage.server.signal("SIGSTOP");
      await scribbleAll();
      stage.server.signal("SIGCONT");
    },
    async reload() {
      await Promise.all([people[0].page.reload(), scribble(people[1])]);
      await people[0].grid.digits();
    },
    async crash() {
      await scribbleAll();
      await stage.server.kill();
      await scribbleAll();
      await stage.server.restart();
    },
  };

  for (const [turn, trouble] of Object.values(troubles).entries()) {
    await trouble();
    // Once everyone has the others' last digits, they have all that came before them too.
    const last = people.map((_, index) => cells[3 + 3 * turn + index]);
    await Promise.all(people.map((person, index) => person.grid.type([last[index]])));
    for (const person of people) for (const cell of last) await shows(person, cell, person.grid.solution[cell]);
    await people[2].page.reload();
    const stored = await people[2].grid.digits();
    for (const person of people) await settlesOn(person, stored);
  }
});

scene("a teacher's room begins off the boards, and shows generated names or those she gives", async (stage) => {
  const [ana, ben] = [await stage.person("Ana"), await stage.person("Benedict", PHONE)];
  await ana.page.goto("./");
  await ana.takeName();
  await ana.press("Host without playing");
  await ana.page.waitForURL(/\/r\//);
  const link = ana.page.url().split("?")[0];
  await ana.page.goto(`${link}?watch`);
  await ana.sees("off the public boards");
  await ana.press("6×6 easy");
  await ana.open("Settings");
  await ana.field("Give everyone a generated name").check();
  await ana.conclude("Apply");
  await ben.join(link);
  const [given] = await ben.texts(".card > b");
  assert.notEqual(given, "Benedict");
  await audit(ben, "generated-name");

  await ana.press("Start");
  await ben.grid.study();
  await ben.grid.finish();
  await ana.sees(`${given} wins`);
  await ben.sees("It counts on no board.");
  await ana.open(`Options for ${given}`, given);
  await ana.field("Name in this room").fill("Table <4>");
  await audit(ana, "rename-seat");
  await ana.conclude("Rename");

  await ana.sees("Table <4> wins");
  await ana.press("Replay");
  await ana.sees("Table <4>", ".legend");
  assert.doesNotMatch(await ana.page.locator("body").innerText(), /Benedict/);
});
