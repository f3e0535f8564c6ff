// A streamer's knockout of 16, and the overlay that shows it.
import assert from "node:assert/strict";
import { audit } from "./rig/audit.js";
import { Crowd } from "./rig/crowd.js";
import { scene } from "./rig/scene.js";
import { PHONE } from "./rig/stage.js";
import { assertAllShown, WALL } from "./rig/wall.js";

const RIVALS = "Bea Chloé Daan Elif Finn Greta Hugo Imani Jonas Kaito Léa Nora Oskar Priya Quinn".split(" ");

scene("a knockout of 16 goes down to a final on the overlay, and its organiser is not in it", async (stage) => {
  const [host, ana] = [await stage.person("Streamer"), await stage.person("Ana", PHONE)];
  const stream = await stage.person("stream", WALL);
  await host.page.goto("tournaments");
  await host.takeName();
  await host.press("Host a knockout");
  await host.open("Settings");
  await host.field("Title (optional)").fill("Winter <Cup>");
  for (const round of ["Round 3", "Round 2"]) {
    await host.page.getByRole("group", { name: round }).getByRole("button", { name: "Remove" }).click();
  }
  await host.field("Spectators see").selectOption("digits");
  await host.field("Break (s)").fill("8");
  await host.field("Countdown (s)").fill("0");
  await audit(host, "knockout-settings");
  await host.conclude("Apply");
  const link = await host.copied("Invite");
  await host.open("Watch link");
  await stream.page.goto(await host.copied("Copy"));
  await host.page.goto(link);
  await host.sees("You are hosting without playing");
  await ana.join(link);
  const crowd = await Crowd.join(stage, link.split("/").at(-1), RIVALS);
  await host.sees("16 entrants");
  await assertAllShown(stream, "overlay-lobby", ".names bdi", 16, 20);
  await audit(host, "knockout-lobby");

  await host.press("Start now");
  await ana.grid.study();
  await ana.sees("the first 8 go through");
  await crowd.play(
    ana.grid.solution,
    RIVALS.map((_, index) => (index < 3 ? 1 : index / 16)),
  );
  await stream.sees("Bea leads");
  await assertAllShown(stream, "overlay-16", ".tile bdi", 16, 13);
  await ana.grid.finish();
  await crowd.play(ana.grid.solution, [null, null, null, ...Array(12).fill(1)]);
  await Promise.all([ana.sees("You are through"), stream.sees(/^Round 2 of 4 in 0:0\d$/)]);
  await assertAllShown(stream, "overlay-break", ".standings bdi", 16, 20);
  assert.deepEqual(await stream.texts(".out bdi"), RIVALS.slice(7));

  await crowd.play(await crowd.solution(2), Array(7).fill(1));
  await ana.confirmFromMenu("Give up");
  await ana.sees("You are out, in place 8");
  await crowd.play(await crowd.solution(3), [1, 1, 0.5]);
  await ana.page.reload();
  assert.deepEqual((await ana.texts(".tile bdi", 4)).sort(), RIVALS.slice(0, 4));
  await ana.sees("You are out, in place 8");
  await audit(ana, "knockout-out");
  await host.confirmFromMenu("End round");

  const final = await crowd.solution(4);
  await crowd.play(final, [0.4, 0.7]);
  await stream.sees("Chloé leads");
  await stream.sees("Final");
  await assertAllShown(stream, "overlay-final", ".duel bdi", 2, 28);
  await audit(stream, "overlay-final");
  await crowd.play(final, [null, 1]);
  await crowd.play(final, [1]);
  for (const person of [host, ana, stream]) await person.sees("Chloé wins: Winter <Cup>");
  await assertAllShown(stream, "overlay-winner", ".standings bdi", 16, 20);
  await audit(ana, "knockout-podium");

  await ana.press("Other tournaments");
  await ana.page.getByRole("link", { name: "Winter <Cup>" }).click();
  const rows = await ana.texts("tbody tr", 16);
  assert.deepEqual(
    [rows.length, ...[0, 1, 2, 7, 15].map((index) => rows[index])],
    [16, "1 Chloé Winner", "2 Bea Final", "3 Daan Round 3", "8 Ana you Round 2", "16 Quinn Round 1"],
  );
  await audit(ana, "knockout-past");
});

scene("a host can step out of a tournament, and take a seat again", async (stage) => {
  const host = await stage.person("Host");
  await host.openRoom("tournament", {});
  await host.press("Host without playing");
  await host.sees("0 entrants");
  await host.press("Take a seat");
  await host.sees("1 entrant");
  await host.page.goto(`r/${host.room.code}`);
  await host.sees("you", ".rows");
});

scene(
  "a delayed overlay goes on racing after the racers have their results, also in the host's browser",
  async (stage) => {
    const [ana] = await stage.lobby(["Ana"], { spectators: "digits" });
    const stream = await ana.newTab();
    await stream.page.goto(`r/${ana.room.watch_code}?overlay`);
    await stream.sees("Waiting for the start");
    await ana.open("Settings");
    await ana.field("Delay for spectators (s)").fill("8");
    await ana.conclude("Apply");
    await stream.sees("delayed by 0:08");

    await ana.press("Start");
    await ana.grid.study();
    await stream.page.locator(".tile").waitFor();
    const solvingFrom = Date.now();
    await ana.grid.finish();
    await ana.sees("You win");
    await stream.page.reload();

    await stream.sees("Ana wins");
    assert.ok(Date.now() - solvingFrom >= 8000);
  },
);

scene("the overlay fits one racer, and a full room of 100", async (stage) => {
  const [ana] = await stage.racing(["Ana"], { width: 10 });
  const stream = await stage.person("stream", WALL);
  await stream.page.goto(`r/${ana.room.watch_code}?overlay`);
  await assertAllShown(stream, "overlay-1", ".tile bdi", 1, 28);

  await Crowd.join(
    stage,
    ana.room.code,
    Array.from({ length: 99 }, (_, index) => `Fan ${index}`),
  );

  await assertAllShown(stream, "overlay-100", ".tile bdi", 100, 5);
});
