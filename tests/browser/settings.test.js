// The host's settings form.
import assert from "node:assert/strict";
import { audit } from "./rig/audit.js";
import { KNOWN_PUZZLE } from "./rig/grid.js";
import { scene } from "./rig/scene.js";

scene("the host sets up a signs race, then pastes a puzzle and is told its faults", async (stage) => {
  const [ana, ben] = await stage.lobby(["Ana", "Ben"]);
  await ana.open("Settings");
  await ana.field("Width").fill("7");
  await ana.press("Apply");
  await ana.sees(/odd/, "dialog [role=alert]");
  await ana.field("Width").fill("6");
  await ana.field("Variant").selectOption("signs");
  // Another's change redraws the page, and must leave the half-filled form alone.
  await ben.press("I'm ready");
  await ana.sees("ready", ".rows");
  await ana.conclude("Apply");
  await ben.sees("with signs");
  await ana.press("Start");
  await ana.grid.study();
  assert.ok(ana.grid.puzzle.signs.length > 0);
  await audit(ana, "signs");
  await ana.grid.finish();
  const drawn = await ana.page.locator(".mini .signs").first().getAttribute("d");
  assert.equal(drawn.match(/M/g).length, ana.grid.puzzle.signs.length);
  await audit(ana, "signs-watch");
  await ana.confirmFromMenu("End round");

  await ana.open("Settings");
  await ana.field("Variant").selectOption("classic");
  await ana.page.getByText("Paste a puzzle", { exact: true }).click();
  const paste = ana.field("Paste a puzzle for the next round");
  const faults = [
    [KNOWN_PUZZLE.with(3, "..1.1"), /line 4/i],
    [KNOWN_PUZZLE.with(0, "111..."), /no solution|three/i],
    [["1.....", ...Array(5).fill("......")], /several|more than one/i],
  ];
  for (const [rows, fault] of faults) {
    await paste.fill(rows.join("\n"));
    await ana.press("Apply");
    await ana.sees(fault, "dialog [role=alert]");
  }
  await audit(ana, "settings");
  await paste.fill(KNOWN_PUZZLE.join("\n"));
  await ana.conclude("Apply");
  await ben.sees("A pasted 6×6");
  await ana.press("Start now");
  assert.equal(await ben.grid.digits(), KNOWN_PUZZLE.join(""));
});

scene("the difficulty follows the size, as the server's default does, until one is chosen", async (stage) => {
  const [ana] = await stage.lobby(["Ana"], { difficulty: "hard" });
  const headers = { Authorization: `Bearer ${ana.identity.token}` };
  const resize = async (width, height) => {
    await ana.field("Width").fill(String(width));
    await ana.field("Height").fill(String(height));
  };
  await ana.open("Settings");
  const difficulty = ana.field("Difficulty");
  assert.deepEqual(await difficulty.locator("option").allTextContents(), ["Easy", "Medium", "Hard", "Expert"]);
  assert.equal(await difficulty.inputValue(), "hard");
  for (const [width, height] of [
    [7, 7],
    [9, 9],
    [6, 8],
    [10, 8],
    [14, 12],
    [14, 14],
    [16, 16],
    [6, 6],
  ]) {
    const data = { settings: { width, height } };
    const { code } = await (await ana.page.request.post("api/rooms", { headers, data })).json();
    const { settings } = await (await ana.page.request.get(`api/rooms/${code}`)).json();
    await resize(width, height);
    assert.equal(await difficulty.inputValue(), settings.difficulty, `${width}×${height}`);
  }
  await ana.conclude("Apply");
  await ana.sees("6×6 easy", ".terms");

  await ana.open("Settings");
  await difficulty.selectOption("Medium");
  await resize(12, 12);
  await ana.conclude("Apply");
  await ana.sees("12×12 medium", ".terms");
});
