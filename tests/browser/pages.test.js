// The pages outside a room: challenges, replays, unfinished games and the words of their errors.
import assert from "node:assert/strict";
import { audit } from "./rig/audit.js";
import { scene } from "./rig/scene.js";
import { PHONE } from "./rig/stage.js";

const roundOf = async (person) => (await person.control("Replay").getAttribute("href")).split("/")[1];

scene("a replay carries an earlier round on, and a failed review is not another's", async (stage) => {
  const [ana, ben] = await stage.racing(["Ana", "Ben"]);
  await ben.grid.type((await ben.grid.empties()).slice(0, 4));
  const left = await ben.grid.digits();
  await ben.confirmFromMenu("Give up");
  await ana.grid.finish();
  const round = await roundOf(ben);
  await ana.press("Start now");

  await ben.page.goto(`replay/${round}`);
  await ben.sees("Where the time went");
  await ben.page.route("**/reviews/*", (route) => route.abort(), { times: 1 });
  await ben.field("Player").selectOption({ label: "Ana" });
  await ben.sees("The server cannot be reached", "section");
  assert.equal(await ben.page.getByText("Where the time went").count(), 0);
  await audit(ben, "review-failed");
  await ben.press("Try again");
  await ben.sees("Where the time went");

  const visitor = await stage.person("visitor");
  await visitor.page.goto(`replay/${round}`);
  assert.deepEqual(await visitor.texts(".row.even button"), ["Share this replay"]);

  await ben.press("Carry on alone");
  await ben.press("Start");
  assert.equal(await ben.grid.digits(), left);
  await ben.grid.finish();
  await ben.press("Replay");
  await ben.sees("Where the time went");
  assert.equal(await ben.control("Challenge a friend").count(), 0);
});

scene("a challenge marks a head start, and knows when the attempt is used", async (stage) => {
  const [ana] = await stage.lobby(["Ana"]);
  await ana.page.evaluate(
    ({ code, token, id }) =>
      new Promise((done) => {
        const socket = new WebSocket(new URL(`ws/${code}`, document.baseURI));
        const send = (message) => socket.send(JSON.stringify(message));
        socket.onopen = () => {
          send({ type: "join", protocol: 1, role: "spectator", token });
          send({ type: "head_start", player: id, cells: 8 });
          send({ type: "ping", at: 0 });
        };
        socket.onmessage = ({ data }) => JSON.parse(data).type === "pong" && done(socket.close());
      }),
    { ...ana.room, ...ana.identity },
  );
  await ana.press("Start");
  await ana.grid.study();
  await ana.grid.finish();
  const link = await ana.copied("Challenge a friend");

  const ben = await stage.person("Ben");
  await ben.page.goto(link);
  await ben.sees(/^Can you beat Ana's \d:\d\d\.\d, made with a head start\?$/);
  await ben.sees("head start", ".ranking");
  await audit(ben, "challenge-head-start");
  await ben.press("Take the challenge");
  await ben.press("Start");
  await ben.grid.study();
  await ben.confirmFromMenu("Give up");
  await ben.press("See the ranking");
  await ben.sees("You have had your attempt.");
  assert.equal(await ben.control("Take the challenge").count(), 0);

  await ana.page.goto(link);
  await ana.press("Race it again, unranked");
  await ana.sees("ghost", ".rows");
  assert.doesNotMatch((await ana.texts(".rows li", 2)).join(), /#/);
});

scene("an unfinished game has its date, and can be discarded", async (stage) => {
  const ana = await stage.person("Ana", PHONE);
  await ana.openRoom("solo", { width: 6, countdown_s: 0 });
  await ana.grid.study();
  await ana.grid.type((await ana.grid.empties()).slice(0, 2));
  await ana.press("Pause");
  await ana.sees("Paused");

  await ana.page.goto("me");
  await ana.sees(/^2 of \d+ cells filled · \w{3},? \d+ \w+,? \d+:\d\d$/);
  await audit(ana, "profile-unfinished");
  await ana.open("Discard Solo 6×6", "Discard this game?");
  await ana.conclude("Discard");
  await ana.stopsSeeing("Unfinished");

  await ana.page.reload();
  await ana.sees("Best times");
  assert.equal(await ana.control("Continue").count(), 0);
});

scene("with big text on a phone, each size's label stays inside its button", async (stage) => {
  const ana = await stage.person("Ana", PHONE);
  await ana.page.goto("./");
  await ana.control("6×6 easy").waitFor();

  const spills = await ana.page.evaluate(() => {
    document.documentElement.style.fontSize = "200%";
    return [...document.querySelectorAll(".sizes button, .sizes, html")]
      .filter((box) => box.scrollWidth > box.clientWidth)
      .map((box) => box.className);
  });

  assert.deepEqual(spills, []);
});

scene("a refusal names a field as the page does", async (stage) => {
  const ana = await stage.person("Ana");
  await ana.page.goto("boards?size=huge");
  await ana.sees("The size must be like 10 or 30x40, with sides of 4 to 40, not “huge”.");
});

scene("only people and bots get a namesake's mark", async (stage) => {
  const ana = await stage.person("Ana");
  await ana.page.goto("learn");
  await ana.serveSource();

  const names = await ana.page.evaluate(async () => {
    await (await import("./source/site/language.js")).languageLoaded;
    const { nameText } = await import("./source/view/names.js");
    const company = [
      ["abc1", "Ana", "person"],
      ["ghost-abc1", "Ana", "ghost"],
      ["computer-1", "Swift", "computer"],
      ["computer-2", "Swift", "computer"],
      ["def1", "Ben", "person"],
      ["ghj1", "Ben", "bot"],
    ].map(([id, name, kind]) => ({ id, name, kind }));
    return company.map((player) => nameText(player, company));
  });

  assert.deepEqual(names, ["Ana", "Ana (ghost)", "Swift", "Swift", "Ben #def", "Ben #ghj"]);
});
