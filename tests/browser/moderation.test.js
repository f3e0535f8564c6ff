// Holding, reports and names as players meet them, and the operator's page.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { audit } from "./rig/audit.js";
import { Crowd } from "./rig/crowd.js";
import { scene } from "./rig/scene.js";
import { solve } from "./rig/server.js";
import { PHONE } from "./rig/stage.js";

const MARKUP = '<img src=x onerror="throw 1">';

const cardOf = ({ page }, title) => page.locator("section", { has: page.getByRole("heading", { name: title }) });
const pressIn = (scope, name) => scope.getByRole("button", { name, exact: true }).first().click();

async function signedIn(stage) {
  const operator = await stage.person("the operator", { viewport: { width: 1280, height: 800 } });
  await operator.page.goto(stage.server.operate("admin"));
  await operator.sees("Live now");
  return operator;
}

/** Takes the seat on a socket of its own, sends the solution row by row, and gives the seat back to the page. */
async function runScript(stage, person) {
  await person.openRoom("solo", { width: 10, countdown_s: 0 });
  await person.grid.study();
  await person.page.goto("learn");
  const { puzzle, round_id } = await person.page.evaluate(
    ({ code, token }) =>
      new Promise((done) => {
        const socket = new WebSocket(new URL(`ws/${code}`, document.baseURI));
        globalThis.socket = socket;
        socket.onopen = () => socket.send(JSON.stringify({ type: "join", protocol: 1, role: "player", token }));
        socket.onmessage = ({ data }) => done(JSON.parse(data));
      }),
    { code: person.room.code, token: person.identity.token },
  );
  stage.server.skip(14);
  await person.page.evaluate(
    ({ givens, solution, round_id }) =>
      new Promise((done) => {
        const { socket } = globalThis;
        socket.onmessage = ({ data }) => JSON.parse(data).type === "saved" && done();
        for (const [cell, given] of [...givens].entries()) {
          const move = { seq: cell + 1, row: Math.floor(cell / 10), col: cell % 10, value: Number(solution[cell]) };
          if (given === ".") socket.send(JSON.stringify({ type: "move", round_id, ...move }));
        }
      }),
    { givens: puzzle.grid.join(""), solution: solve(puzzle), round_id },
  );
  await person.page.goto(`r/${person.room.code}`);
}

scene(
  "a held player is told so plainly, and the operator sees the evidence and releases them",
  async (stage) => {
    const ana = await stage.person("Ana", PHONE);
    for (let run = 0; run < 3; run++) await runScript(stage, ana);
    await ana.sees("It waits for a review before it goes on the public boards");
    await audit(ana, "held-result");
    await ana.page.goto("boards");
    await ana.sees("is waiting for a review, and is not on this board yet");
    await audit(ana, "held-board");
    await ana.press("How that works");
    await ana.sees("The check can be wrong");
    assert.equal(await ana.control("help@example.org").getAttribute("href"), "mailto:help@example.org");
    await audit(ana, "privacy");

    const operator = await signedIn(stage);
    const held = cardOf(operator, "Held runs");
    await operator.sees(/\d+ right digits? of \d+ that nothing visible forced.*All moves came at once/);
    await audit(operator, "admin-held");
    const opened = operator.page.context().waitForEvent("page");
    await held.getByRole("link", { name: "Replay" }).first().click();
    await (await opened).getByText("Where the time went").waitFor();

    await pressIn(held, "Release");
    await operator.sees("That run is released.");
    await ana.page.goto("boards?board=solved");
    assert.deepEqual(await ana.texts("tr.own .figure"), ["1"]);
    // The first two runs may be too little to hold a player by.
    if (await held.getByRole("button", { name: "Release all" }).count()) await pressIn(held, "Release all");
    await operator.sees("Nobody is held.");
    await ana.page.reload();
    assert.deepEqual(await ana.texts("tr.own .figure"), ["3"]);
    assert.equal(await ana.page.locator(".warning").count(), 0);
  },
  { fakeClock: true, flags: ["--min-cell-ms", "150", "--contact", "help@example.org"] },
);

scene("a visitor reports a row, and the operator renames, strikes and bans", async (stage) => {
  const [ana] = await stage.racing(["<b>Ana</b>"]);
  await ana.grid.finish();
  await ana.sees("Saved to the");
  const visitor = await stage.person("visitor", PHONE);
  await visitor.page.goto("boards?size=6");
  await visitor.open("Replay or report: <b>Ana</b>", "<b>Ana</b>");
  assert.match(await visitor.control("Watch the replay").getAttribute("href"), /^replay\/\w+\?review=/);
  await visitor.field("The name is offensive").check();
  await visitor.field("Anything to add (optional)").fill(MARKUP);
  await audit(visitor, "report");
  await visitor.glimpses("Your report is with the operator", () => visitor.conclude("Send report"));
  await audit(visitor, "board-with-links");

  const operator = await signedIn(stage);
  const reports = cardOf(operator, "Reports");
  assert.deepEqual(await operator.texts("blockquote"), [MARKUP]);
  await operator.sees("1 connection in 1 room, on 1 node.");
  await audit(operator, "admin");
  await pressIn(reports, "Rename");
  await operator.field("New name").fill("Anna");
  await operator.conclude("Rename");
  await ana.sees("Anna");
  await ana.page.goto("me");
  await ana.sees("only they can change it");

  await pressIn(reports, "Strike");
  await operator.conclude("Strike");
  await visitor.page.reload();
  await visitor.sees("Nobody");
  await pressIn(reports, "Dismiss reports");
  await operator.sees("No reports.");

  await operator.field("Start of a word in a name, or an id").fill("ANN");
  await operator.press("Search");
  await pressIn(cardOf(operator, "Find a player"), "Ban");
  await operator.conclude("Ban");
  await cardOf(operator, "Find a player").getByRole("button", { name: "Lift ban" }).waitFor();
  assert.deepEqual((await operator.texts(".log b")).slice(0, 4), ["ban", "dismiss reports", "strike", "rename"]);
});

scene("a link signs in one browser, another site cannot act through it, and a session ends", async (stage) => {
  const [ana] = await stage.lobby(["Ana"]);
  const link = stage.server.operate("admin");
  const operator = await stage.person("the operator", { locale: "nl-BE" });
  await operator.page.goto(link);
  await operator.sees("Live now");
  assert.equal(new URL(operator.page.url()).hash, "");
  await ana.page.goto(link);
  await ana.sees("This link is incomplete, used, or over ten minutes old.");
  await audit(ana, "admin-closed");

  // Another port is the same site to a browser, so it does send the cookie.
  const otherSite = createServer((_, response) => response.end("another site")).listen(0, "127.0.0.1");
  await once(otherSite, "listening");
  const { page } = await operator.newTab();
  await page.goto(`http://127.0.0.1:${otherSite.address().port}/`).finally(() => otherSite.close());
  const answered = page.waitForResponse(/api\/admin/);
  const request = { method: "POST", mode: "no-cors", credentials: "include", body: '{"action": "ban"}' };
  await page.evaluate(
    ([url, request]) => fetch(url, request).catch(() => {}),
    [`${stage.server.url}api/admin/players/${ana.identity.id}`, request],
  );
  assert.equal((await answered).status(), 403);

  await operator.page.reload();
  await operator.sees("Ana");
  assert.equal(await operator.control("Lift ban").count(), 0);
  stage.server.operate("admin", "--sign-out");
  await operator.press("Refresh");
  await operator.sees("This browser is not signed in.");
  assert.equal(await operator.page.getByText("Ana").count(), 0);
});

scene("a player whose name is taken for rude is told, and the operator can clear it", async (stage) => {
  const [ana, lexy] = await stage.lobby(["Ana", "Sexy Lexy"], {}, PHONE);
  await lexy.sees("Others see you as");
  const [shown] = await lexy.texts(".warning b");
  await ana.sees(shown);
  await audit(lexy, "name-filtered");
  await lexy.press("Why?");
  await lexy.glimpses("The operator has been asked.", () => lexy.press("Ask for a check"));
  await lexy.field("Keep my name off the public boards").check();
  await lexy.sees("Boards show you as");
  await audit(lexy, "profile-name");

  await pressIn(cardOf(await signedIn(stage), "Reports"), "Clear name");

  await ana.sees("Sexy Lexy");
  await lexy.page.reload();
  await lexy.sees("Boards show you as");
  assert.equal(await lexy.page.locator(".warning").count(), 0);
});

scene("names that look alike are told apart as equal ones are", async (stage) => {
  const alike = [
    ["Jo Lin", "Jo  Lin", "jo\u00a0lin", "Jo\u200b Lin"],
    ["Ola", "\u041el\u0430", "\u039fla", "0Ia", "Ｏｌａ"],
    ["Arnie", "Amie"],
    ["Вера", "вера"],
  ].flat();
  const different = ["Zoë", "Zoe", "Olga"];
  const [host] = await stage.lobby(["Host"]);

  await Crowd.join(stage, host.room.code, [...alike, ...different]);

  const names = await host.texts(".rows .name", 1 + alike.length + different.length);
  assert.deepEqual(
    names.slice(1).map((name) => name.includes("#")),
    [...alike.map(() => true), ...different.map(() => false)],
  );
});
