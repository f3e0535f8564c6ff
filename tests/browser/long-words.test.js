// What `audit` cannot reach, in the made-up language with long words: nothing stays English, and all fits 320 px.
import assert from "node:assert/strict";
import { audit } from "./rig/audit.js";
import { KNOWN_PUZZLE } from "./rig/grid.js";
import { MADE_UP, overflowing, STAND_IN, speakMadeUp, untranslated } from "./rig/languages.js";
import { scene } from "./rig/scene.js";

/** Someone on the narrowest phone who reads the made-up language, and finds controls by their keys. */
async function madeUpReader(stage, name) {
  const reader = await stage.person(name, { locale: STAND_IN, viewport: { width: 320, height: 568 } });
  await speakMadeUp(reader);
  const read = async (screen) => {
    assert.deepEqual([...(await untranslated(reader.page)), ...(await overflowing(reader.page))], [], screen);
    assert.match(await reader.page.title(), new RegExp(`[éñö]|${name}`), screen);
  };
  const dialogs = () => reader.page.locator("dialog[open]");
  return Object.assign(reader, {
    read,
    tap: (key) => reader.press(MADE_UP[key]),
    async meets(key) {
      await reader.sees(MADE_UP[key]);
      await read(key);
    },
    /** Opens a dialog and all that is folded in it, and reads it. */
    async peek(key, { close = true, control = reader.control(MADE_UP[key]) } = {}) {
      const before = await dialogs().count();
      await control.first().click();
      await dialogs().nth(before).waitFor();
      for (const fold of await dialogs().nth(before).locator("summary").all()) await fold.click();
      await read(key);
      if (close) await reader.conclude(MADE_UP["action.close"]);
    },
  });
}

scene(
  "in a made-up language, a race's dialogs, notices, hints and announcements hold no English, and fit",
  async (stage) => {
    const [ana, ben] = [await madeUpReader(stage, "Ana"), await madeUpReader(stage, "Ben")];
    await ana.makeRoom("race", { width: 6, countdown_s: 0, assists: true });
    await ana.page.goto(`r/${ana.room.code}`);
    await ana.meets("race.about");
    for (const key of ["invite.qr", "invite.watch_link", "settings.title", "menu.title"]) await ana.peek(key);
    await ana.tap("invite.action");
    await ana.page.locator(".toast").waitFor();
    await ana.read("copied");
    await ben.page.goto(ana.page.url());
    await ben.meets("name.yours");
    await ben.tap("action.join");
    await ben.meets("race.ready");
    await ana.page.locator(".rows li").nth(1).waitFor();
    await ana.peek("seat", { close: false, control: ana.page.locator(".rows li button").last() });
    for (const key of ["seats.make_host", "seats.remove"]) await ana.peek(key);
    await ana.conclude(MADE_UP["action.close"]);
    await ana.peek("seats.add_computer");

    await ana.tap("action.start");
    await ana.grid.study();
    await ana.meets("rules.triple");
    // Wrong digits need not break a rule, but zeros in every cell must.
    await ana.grid.type(await ana.grid.empties(), () => "0");
    await ana.page.locator(".broken").first().waitFor();
    await ana.read("a broken rule");
    await ana.page.keyboard.press("c");
    await ana.page.locator(".play .wrong").first().waitFor();
    await ana.read("a Check");
    await ana.peek("play.hint", {
      close: false,
      control: ana.page.getByRole("button", { name: MADE_UP["play.hint"] }),
    });
    await ana.conclude(MADE_UP["hint.take"]);
    await ana.page.locator(".play .target").waitFor();
    await ana.read("a hint");
    await ana.peek("menu.title", { close: false });
    for (const key of ["menu.give_up", "menu.end_round", "menu.leave"]) await ana.peek(key);
    await ana.conclude(MADE_UP["action.close"]);

    await ana.grid.finish();
    await ana.meets("watch.results_follow");
    await ben.grid.study();
    await ben.grid.finish();
    await ben.meets("race.rematch");
    await ana.tap("review.title");
    await ana.meets("review.first_wrong");
  },
);

scene("a row and a column that both have too many fit the narrowest phone in every language", async (stage) => {
  const [ana] = await stage.racing(["Ana"], { puzzle: KNOWN_PUZZLE.join("\n") });
  // The second cell is the last one typed, where the first row and the second column cross.
  await ana.grid.type([2, 4, 5, 19, 25, 31, 1], () => "0");

  assert.deepEqual(await ana.texts(".counts p", 2), ["Row 1 has 1× 0 too many", "Column 2 has 2× 0 too many"]);
  await audit(ana, "too-many");
});

scene(
  "in a made-up language, the site's pages and their dialogs hold no English, and fit",
  async (stage) => {
    const ana = await madeUpReader(stage, "Ana");
    const visit = async (path, key) => {
      await ana.page.goto(path);
      await ana.meets(key);
    };
    await visit("./", "home.title");
    await ana.peek("calendar.add");
    await visit("me", "profile.none");
    await visit("recover", "recover.cut_short");
    await visit("r/nothing", "room.missing");
    await visit("no/such/page", "error.no_page");
    await visit("replay/nothing", "error.nothing_here");
    await visit("boards?size=99", "action.try_again");
    await visit("tournaments", "tournaments.own");
    await visit("daily", "daily.todays_board");
    await visit("learn", "lesson.triple.title");
    while (await ana.control(MADE_UP["learn.skip"]).count()) {
      await ana.tap("learn.skip");
      await ana.page.keyboard.press("1");
      await ana.read("a lesson");
    }

    await ana.makeRoom("tournament", {});
    await visit(`r/${ana.room.code}`, "tournament.host_starts");
    await ana.peek("settings.title");
    await visit("me", "profile.identity");
    for (const key of ["profile.make_recovery", "profile.erase"]) await ana.peek(key);
    await visit("race", "quick.finding");
  },
  { flags: ["--tournament-at", "19:00"] },
);
