// A room around its rounds: invitations, the host's controls, rematches and names.
import assert from "node:assert/strict";
import { audit } from "./rig/audit.js";
import { scene } from "./rig/scene.js";
import { PLAIN_HOST } from "./rig/server.js";
import { PHONE } from "./rig/stage.js";

scene("a cold link seats a newcomer in one tap, within 60 KB and from this host alone", async (stage) => {
  const [ana] = await stage.lobby(["Ana"]);
  const guest = await stage.person("guest", PHONE);
  const requests = [];
  guest.page.on("request", (request) => requests.push(request));
  // The worst case: on plain HTTP a browser takes gzip, and no Brotli.
  const link = new URL(ana.page.url());
  link.hostname = PLAIN_HOST;
  await guest.page.goto(link.href);
  await guest.sees("Join Ana's race");
  const suggested = await guest.field("Your name").inputValue();
  await guest.press("Join");
  await ana.sees(suggested);
  await guest.sees("Waiting for Ana to start");

  const sizes = await Promise.all(requests.map((request) => request.sizes()));
  const bytes = sizes.reduce((sum, size) => sum + size.responseBodySize, 0);
  assert.ok(bytes <= 60_000, `${bytes} bytes`);
  assert.equal(requests.filter((request) => request.resourceType() === "stylesheet").length, 1);
  assert.deepEqual(new Set(requests.map((request) => new URL(request.url()).origin)), new Set([link.origin]));
  await audit(guest, "lobby-guest");

  // An audit loads every language, so the door's is made by someone whose bytes are not counted.
  const other = await stage.person("other", PHONE);
  await other.page.goto(link.href);
  await other.sees("Join Ana's race");
  await audit(other, "door");
});

scene("the invite is shared or copied, has a QR code, and can be hidden", async (stage) => {
  const [ana] = await stage.lobby(["Ana"]);
  const link = ana.page.url();
  await ana.sees("will not work from other devices");
  await audit(ana, "lobby-host");
  await ana.open("QR code", "Scan to join");
  await ana.page.locator(".qr").evaluate((image) => image.decode());
  await audit(ana, "qr");
  await ana.conclude("Close");

  await ana.page.evaluate(() => {
    navigator.share = async (content) => Object.assign(globalThis, { shared: content });
  });
  await ana.press("Invite");
  assert.deepEqual(await ana.page.evaluate(() => globalThis.shared), { url: link });
  await ana.page.evaluate(() => Reflect.deleteProperty(navigator, "share"));

  await ana.press("Hide link");
  await ana.page.reload();
  assert.equal(await ana.field("Invite link").inputValue(), "Link hidden");
  assert.ok(!ana.page.url().includes(ana.room.code));
  assert.equal(await ana.copied("Invite"), link);

  await ana.press("Start");
  await ana.grid.study();
  await ana.grid.finish();
  await ana.sees("You win");
  await ana.open("Menu");
  await ana.page.getByText("Invite", { exact: true }).first().click();
  const onPage = async () =>
    `${ana.page.url()} ${await ana.field("Invite link").inputValue()} ${await ana.page.content()}`;
  assert.ok(!(await onPage()).includes(ana.room.code));
  await ana.press("Show link");
  await ana.conclude("Close");
  assert.ok((await ana.control("This room's boards").getAttribute("href")).includes(ana.room.code));
  assert.equal(ana.page.url(), link);
});

scene(
  "a race works on plain HTTP, under a sub-path behind nginx",
  async (stage) => {
    const [ana, ben] = [await stage.person("Ana", { permissions: [] }), await stage.person("Ben", { permissions: [] })];
    await ana.page.goto("./");
    assert.equal(await ana.page.evaluate(() => isSecureContext), false);
    await ana.takeName();
    await ana.press("Race friends");
    await ana.sees("Invite friends");
    await ana.press("6×6 easy");
    await ana.open("Invite", "Invite link");
    const link = await ana.page.evaluate(() => getSelection().toString());
    assert.ok(link.startsWith(`${stage.server.publicUrl}r/`), link);
    await ana.conclude("Close");
    await ben.join(link);
    await ana.sees("2 players");
    await ana.press("Start");
    await ben.grid.study();
    await ben.grid.finish();
    await ana.confirmFromMenu("Give up");
    await ben.sees("Saved to the");
    await ben.page.evaluate(() => localStorage.clear());
    await ben.press("This room's boards");
    await ben.sees("Ben", "tr.own");
  },
  { subPath: "games/binrace" },
);

scene("the host locks, kicks and hands over, and a second tab takes the seat", async (stage) => {
  const [ana, ben, cy] = await stage.lobby(["Ana", "Ben", "Cy"]);
  await ben.press("I'm ready");
  await ana.sees("ready", ".rows");
  await ana.open("Options for Cy", "Cy");
  await audit(ana, "seat-options");
  await ana.open("Remove from room", "Remove this player?");
  await ana.conclude("Remove");
  await cy.sees("The host removed you");
  await audit(cy, "kicked");

  await ana.open("Menu");
  await ana.press("Lock room");
  await ana.sees("Unlock room");
  await audit(ana, "menu");
  await ana.conclude("Close");
  const dee = await stage.person("Dee");
  await dee.page.goto(ana.page.url());
  await dee.sees("This room is locked");

  await ana.open("Options for Ben", "Ben");
  await ana.open("Make host", "Make Ben the host?");
  await ana.conclude("Hand over");
  await ana.sees("Waiting for Ben to start");
  await ben.press("Start");
  await ana.grid.study();
  await ana.grid.type((await ana.grid.empties()).slice(0, 2));
  const played = await ana.grid.digits();
  const tab = await ana.newTab();
  await tab.page.goto(ana.page.url());
  await ana.sees("Playing somewhere else");
  assert.equal(await tab.grid.digits(), played);
  await ana.press("Play here");
  await tab.sees("Playing somewhere else");
  assert.equal(await ana.grid.digits(), played);

  await ben.confirmFromMenu("End round");
  await ana.sees("Nobody finished");
  await ana.confirmFromMenu("Leave");
  await ana.sees("You left the room");
  await ben.sees("left", ".ranking");
});

scene("a latecomer plays at once, and a rematch is one tap each", async (stage) => {
  const [ana] = await stage.racing(["Ana"]);
  const ben = await stage.person("Ben");
  await ben.join(ana.page.url());
  assert.equal(await ben.grid.digits(), await ana.grid.digits());
  assert.deepEqual(await ben.texts(".lane bdi", 2), ["Ben", "Ana"]);
  await ben.confirmFromMenu("Give up");
  await ana.sees("gave up");
  await ana.grid.finish();
  await ana.sees("You win");
  await audit(ana, "results");

  await ben.press("Rematch");
  await ana.press("Rematch");
  await ben.grid.study();
  assert.notDeepEqual(ben.grid.puzzle, ana.grid.puzzle);
  await ben.grid.finish();
  await ana.confirmFromMenu("Give up");
  await ana.sees("Ben wins");
  assert.deepEqual(await ana.texts("tbody .figure:nth-child(4)", 2), ["2", "2"]);
});

scene("a hostile name stays text, namesakes are told apart, and a bad name is explained", async (stage) => {
  const hostile = "<img src=x onerror=a()>";
  const [ana] = await stage.racing([hostile, "Ben", "Ben"]);
  const [own, first, second] = await ana.texts(".lane .name", 3);
  assert.equal(own, `${hostile} you`);
  assert.match(first, /^Ben #\w+$/);
  assert.notEqual(first, second);
  await ana.grid.finish();
  await ana.confirmFromMenu("End round");
  await ana.sees("Saved to the");
  await ana.press("Replay");
  await ana.sees("Where the time went");

  const newcomer = await stage.person("x".repeat(25));
  for (const path of [ana.page.url(), "boards?size=6", `r/${ana.room.code}`]) {
    await newcomer.page.goto(path);
    await newcomer.sees(hostile);
    assert.equal(await newcomer.page.locator("img[src=x]").count(), 0);
  }
  await newcomer.takeName();
  await newcomer.glimpses("24", () => newcomer.press("Join"));
  assert.equal(await newcomer.field("Your name").inputValue(), newcomer.name);
});

scene("a network that blocks sockets is named as the cause, and the page joins once it can", async (stage) => {
  const [ana] = await stage.lobby(["Ana"]);
  const ben = await stage.person("Ben");
  let blocked = true;
  await ben.page.routeWebSocket(/\/ws\//, (socket) => (blocked ? socket.close() : socket.connectToServer()));
  await ben.page.goto(ana.page.url());
  await ben.press("Join");
  await ben.sees("a network that allows WebSockets");
  await audit(ben, "joining");
  blocked = false;
  await ben.sees("Waiting for Ana to start");
  assert.equal(await ben.page.title(), "Race · binrace");
});

scene("a wrong address says what to do next", async (stage) => {
  const ana = await stage.person("Ana");
  for (const [path, title] of [
    ["r/nosuchroom", "No such room"],
    ["no/such/page", "No such page"],
    ["replay/nosuchround", "Nothing to show here"],
    ["boards?size=99", "The size must be like 10 or 30x40, with sides of 4 to 40"],
    ["me", "No profile yet"],
  ]) {
    await ana.page.goto(path);
    await ana.sees(title);
  }
  await ana.press("Home");
  await ana.sees("None is open just now");
  await audit(ana, "home");
});
