// A teacher with 28 pupils and a projector.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { audit } from "./rig/audit.js";
import { Crowd } from "./rig/crowd.js";
import { scene } from "./rig/scene.js";
import { PHONE } from "./rig/stage.js";
import { assertAllShown, WALL } from "./rig/wall.js";

const PUPILS =
  `Amir Bea Chloé Daan Elif Finn Greta Hugo Imani Jonas Kaito Léa Mohammed Nora Oskar Priya Quinn Rosalie Sem
Tomás Uma Victor Wiktoria Xander Yara Zoë =1+1`.split(/\s/);

scene("a class of 28 fits the projector from lobby to podium, and every round can be looked up", async (stage) => {
  const [teacher, ana] = [await stage.person("Teacher", WALL), await stage.person("Ana", PHONE)];
  await teacher.openRoom("race", { width: 6, countdown_s: 0, title: "Class 4B" }, "?watch");
  const { code } = teacher.room;
  await teacher.press("Projector view");
  await teacher.sees("Names appear here");
  assert.equal(await teacher.page.locator(".joining .code").textContent(), code);
  await assertAllShown(teacher, "projector-empty", ".joining .code", 1, 80);
  await ana.page.goto("./");
  await ana.field("Have a code?").fill("nosu chrm");
  await ana.glimpses("Nothing has that code", () => ana.press("Go"));
  await ana.field("Have a code?").fill(`${code.slice(0, 4)} ${code.slice(4)} `.toUpperCase());
  await ana.press("Go");
  await ana.sees("Class 4B", "form.centred");
  await ana.takeName();
  await ana.press("Join");
  await ana.sees("1 player");
  const crowd = await Crowd.join(stage, code, PUPILS);
  await assertAllShown(teacher, "projector-lobby", ".names bdi", 28, 20);
  assert.ok((await teacher.page.getByAltText("QR code").boundingBox()).height > 300);
  await audit(teacher, "projector-lobby");

  await teacher.press("Start");
  await ana.grid.study();
  await crowd.play(
    ana.grid.solution,
    PUPILS.map((_, index) => (index > 23 ? 1 : index / 30)),
  );
  await ana.grid.finish();
  await teacher.sees("4 of 28 finished");
  await assertAllShown(teacher, "projector-race", ".tile bdi", 28, 18);
  assert.deepEqual((await teacher.texts(".tile bdi")).slice(0, 4), ["Yara", "Zoë", "=1+1", "Ana"]);
  const counts = (await teacher.texts(".tile .figure")).slice(4).map((text) => Number.parseInt(text, 10));
  assert.ok(counts[0] > counts.at(-1));
  assert.deepEqual(
    counts,
    counts.toSorted((a, b) => b - a),
  );
  await audit(teacher, "projector-race");
  await teacher.open("End round");
  await teacher.conclude("End round");
  assert.deepEqual(await teacher.texts(".podium bdi", 3), ["Yara", "Zoë", "=1+1"]);
  await assertAllShown(teacher, "projector-podium", ".halves bdi", 28, 16);
  await audit(teacher, "projector-podium");

  await teacher.press("Next round");
  await ana.grid.study();
  await ana.grid.finish();
  await teacher.open("End round");
  await teacher.conclude("End round");
  await teacher.sees("Ana wins");
  await teacher.open("All rounds");
  const [file] = await Promise.all([
    teacher.page.waitForEvent("download"),
    teacher.press("Download the results (CSV)"),
  ]);
  const lines = (await readFile(await file.path(), "utf8")).trimEnd().split("\r\n");
  assert.deepEqual([file.suggestedFilename(), lines.length], ["Class 4B.csv", 1 + 2 * 28]);
  assert.match(lines[0], /^\ufeffround,name,rank,/);
  assert.match(lines[3], /^1,'=1\+1,3,finished,/);

  await ana.open("All rounds");
  assert.equal(await ana.control("Download the results (CSV)").count(), 0);
  await ana.page.getByText(/^Round 1 · /).click();
  await audit(ana, "all-rounds");
  await ana.press("Replay");
  await ana.sees("Yara");
  await ana.field("Time").waitFor();
});

scene("the projector shows no digit, even where a host who has finished is signed in", async (stage) => {
  const [ana, ben] = await stage.racing(["Ana", "Ben"], { spectators: "digits" }, WALL);
  const wall = await ana.newTab();
  await wall.page.goto(`r/${ana.room.code}?projector`);
  const digits = () =>
    wall.page
      .locator(".mini")
      .first()
      .evaluate((grid) => [...grid.querySelectorAll(".zero, .one")].map((path) => path.getAttribute("d")));
  const givens = await digits();

  await ben.grid.type((await ben.grid.empties()).slice(0, 3));
  await ana.grid.finish();
  await wall.sees("1 of 2 finished");
  await wall.page.locator(".finished .masked[d^=M]").waitFor();

  assert.deepEqual(await digits(), givens);
  await assertAllShown(wall, "projector-two", ".tile bdi", 2, 24);
});

scene(
  "the host of a large tournament lists, finds and removes an entrant who is not among the leaders",
  async (stage) => {
    const host = await stage.person("Host");
    await host.openRoom("tournament", {}, "?watch");
    await Crowd.join(
      stage,
      host.room.code,
      Array.from({ length: 40 }, (_, index) => `Pupil ${index + 1}`),
    );
    await host.sees("40 entrants");
    await host.control("Options for Pupil 40").waitFor();

    await host.open("Find an entrant by name");
    await host.field("Player").fill("pil 37");
    await host.press("Find");
    await host.sees("1 entrant has that name");
    await audit(host, "find-entrant");
    await host.open("Options for Pupil 37", "Pupil 37");
    await host.open("Remove from room", "Remove this player?");
    await host.conclude("Remove");

    await host.sees("39 entrants");
    await host.sees("removed", "dialog");
  },
);

scene("the projector has room for generated names, deals teams, and shows who filled a shared grid", async (stage) => {
  const teacher = await stage.person("Teacher", WALL);
  await teacher.openRoom("race", { width: 6, countdown_s: 0, names: "generated" }, "?projector");
  const crowd = await Crowd.join(stage, teacher.room.code, [...PUPILS, "Ana"]);
  const playWith = async (teams) => {
    await teacher.press("Leave the projector view");
    await teacher.press(teams);
    await teacher.page.getByRole("button", { name: teams, pressed: true }).waitFor();
    await teacher.page.goto(`r/${teacher.room.code}?projector`);
  };
  const endRound = async () => {
    await teacher.open("End round");
    await teacher.conclude("End round");
  };
  await assertAllShown(teacher, "projector-generated", ".names bdi", 28, 15);
  assert.deepEqual(
    (await teacher.texts(".names bdi")).filter((name) => PUPILS.includes(name)),
    [],
  );

  await playWith("Teams");
  await teacher.press("Deal teams");
  await assertAllShown(teacher, "projector-teams", ".in-team bdi", 28, 14);
  assert.deepEqual(await teacher.texts(".in-team small"), [
    ...Array(14).fill("Blue team"),
    ...Array(14).fill("Orange team"),
  ]);
  await audit(teacher, "projector-teams");
  await teacher.press("Start");
  await crowd.play(await crowd.solution(1), [1]);
  await teacher.sees("1 of 2 finished");
  await assertAllShown(teacher, "projector-teams-race", ".tile .figure", 2, 24);
  await endRound();
  await teacher.sees(/^(Blue|Orange) team wins$/);
  await assertAllShown(teacher, "projector-teams-podium", ".halves bdi", 2, 24);

  await playWith("One grid");
  await teacher.press("Next round");
  const solution = await crowd.solution(2);
  await crowd.play(solution, [null, 1]);
  await teacher.sees("Solved together in");
  await assertAllShown(teacher, "projector-together", ".standings bdi", 28, 14);
  assert.match((await teacher.texts(".standings .figure")).join(), /^\d\d cells(,0 cells){27}$/);

  await playWith("Each alone");
  await teacher.press("Next round");
  await assertAllShown(teacher, "projector-generated-race", ".tile bdi", 28, 15);
  await endRound();
  await teacher.sees("Nobody finished");
  await Crowd.join(stage, teacher.room.code, ["Late"]);
  await assertAllShown(teacher, "projector-latecomer", ".standings bdi", 29, 14);
});

scene("a host who does not play gets no seat from the invite link, only by asking for one", async (stage) => {
  const teacher = await stage.person("Teacher");
  await teacher.openRoom("race", {}, "?watch");

  await teacher.page.goto(`r/${teacher.room.code}`);
  await teacher.sees("0 players");
  await teacher.open("Menu");
  await teacher.press("Take a seat");

  await teacher.sees("1 player");
});

scene("the host's projector has all 40 of a tournament, and a stream says that it has ten", async (stage) => {
  const [host, stream] = [await stage.person("Host", WALL), await stage.person("stream", WALL)];
  await host.openRoom(
    "tournament",
    { rounds: [{ width: 6 }, { width: 6 }], break_s: 300, countdown_s: 0 },
    "?projector",
  );
  await stream.page.goto(`r/${host.room.watch_code}?overlay`);
  const names = Array.from({ length: 40 }, (_, index) => `Pupil ${index + 1}`);
  const crowd = await Crowd.join(stage, host.room.code, names);
  await assertAllShown(host, "projector-40-lobby", ".names bdi", 40, 16);

  await host.press("Start");
  await crowd.play(await crowd.solution(1), [...Array(12).fill(1), ...Array(27).fill(0.2), 0.6]);
  await host.sees("12 of 40 finished");
  await host.sees("Pupil 40", ".tile:nth-child(13)");
  await assertAllShown(host, "projector-40-race", ".tile bdi", 40, 15);
  await stream.sees("the leading 10 of 40");
  await host.open("End round");
  await host.conclude("End round");

  await assertAllShown(host, "projector-40-break", ".standings bdi", 40, 14);
});
