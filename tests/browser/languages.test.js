// The page in its reader's language. `audit` also shows each screen of the other tests in every language.
import assert from "node:assert/strict";
import { audit } from "./rig/audit.js";
import { KNOWN_PUZZLE } from "./rig/grid.js";
import { LANGUAGES, MADE_UP, overflowing, STAND_IN, untranslated } from "./rig/languages.js";
import { refusals, stepReasons } from "./rig/reasons.js";
import { scene } from "./rig/scene.js";
import { PLAIN_HOST } from "./rig/server.js";

const langOf = (person) => person.page.locator("html").getAttribute("lang");

/** The names of the language files that a page asks for from now on. */
function languageRequests({ page }) {
  const names = new Set();
  page.on("request", (request) => names.add(request.url().match(/languages\/(\w+)/)?.[1]));
  return () => [...names].filter(Boolean);
}

scene("the browser's first language that the site has is chosen, and only that is loaded", async (stage) => {
  const readers = [
    [["nl-BE"], "nl", "Race met een binaire puzzel"],
    [["es-ES", "fr", "en"], "fr", "La course au jeu binaire"],
    [["de-CH"], "de", "Binärrätsel um die Wette"],
    [["ja"], "en", "Race a binary puzzle"],
  ];
  for (const [wanted, language, title] of readers) {
    const reader = await stage.person(language, { locale: wanted[0] });
    await reader.page.addInitScript((value) => Object.defineProperty(navigator, "languages", { value }), wanted);
    const loaded = languageRequests(reader);

    await reader.page.goto("./");

    await reader.sees(title);
    assert.equal(await langOf(reader), language);
    assert.equal(await reader.page.title(), `${title} · binrace`);
    assert.deepEqual(loaded(), [language]);
  }
});

scene("players in one room each read their own language, and one changes it in mid-race", async (stage) => {
  const [ana] = await stage.lobby(["Ana"], { assists: true, puzzle: KNOWN_PUZZLE.join("\n") });
  const bas = await stage.person("Bas", { locale: "nl-NL" });
  await bas.page.goto(ana.page.url());
  await bas.sees("Doe mee aan de race van Ana");
  const [mood, animal] = (await bas.field("Je naam").inputValue()).split(" ");
  assert.ok(LANGUAGES.nl["name.moods"].includes(mood) && LANGUAGES.nl["name.animals"].includes(animal));
  await bas.field("Je naam").fill("Bas");
  await bas.press("Doe mee");
  await ana.open("Add a computer");
  await ana.conclude("Gentle");
  await bas.sees("Rustige computer");
  await ana.sees("3 players");
  await ana.press("Start");
  await bas.grid.study();
  await bas.page.keyboard.press("h");
  await bas.sees(/^Hint, \w+: .+, dus in rij \d, kolom \d komt een [01]\.$/);
  const digits = await bas.grid.digits();

  await bas.open("Menu");
  await bas.page.getByText("Voorkeuren").click();
  await bas.field("Taal").selectOption("Français");
  await bas.conclude("Fermer");

  await bas.sees(/^Indice, .+ il faut donc un [01] en ligne \d, colonne \d\.$/);
  assert.equal(await bas.grid.cell(0).getAttribute("aria-label"), "Ligne 1, colonne 1\u00a0: 1, donnée");
  assert.equal(await bas.grid.digits(), digits);
  await bas.page.reload();
  await bas.sees(/^Indice, /);
  assert.equal(await langOf(bas), "fr");
  await bas.grid.finish();
  await bas.sees(/^Résolue en \d:\d\d,\d$/);
  await ana.sees(/^\d:\d\d\.\d$/, ".lanes");
});

scene(
  "a newcomer changes the language at home, other tabs follow, and one that does not load changes nothing",
  async (stage) => {
    const ana = await stage.person("Ana");
    const tab = await ana.newTab();
    await tab.page.goto("learn");
    await ana.page.goto("./");
    await ana.takeName();

    await ana.field("Language").selectOption("Deutsch");
    await tab.sees("Regel 1: nie drei gleiche");
    assert.equal(await ana.field("Dein Name").inputValue(), "Ana");

    await ana.page.route("**/languages/fr-rest.js", (route) => route.abort());
    await ana.field("Sprache").selectOption("Français");
    await ana.sees("Diese Sprache wurde nicht geladen");
    assert.equal(await ana.field("Sprache").inputValue(), "de");

    await ana.field("Sprache").selectOption("Wie der Browser");
    await ana.sees("Race a binary puzzle");
  },
);

scene("no name that a language suggests is taken for rude", async (stage) => {
  const { request } = (await stage.person("Ana")).page.context();
  const refused = [];
  for (const words of Object.values(LANGUAGES)) {
    const [moods, animals] = [words["name.moods"], words["name.animals"]].map((list) => list.split(" "));
    const named = (mood, animal) => words["name.suggested"].replace("{mood}", mood).replace("{animal}", animal);
    for (const mood of moods) {
      const signUps = animals.map((animal) => request.post("api/players", { data: { name: named(mood, animal) } }));
      for (const answer of await Promise.all(signUps)) {
        const { name, shown_as } = await answer.json();
        if (shown_as !== null) refused.push(name);
      }
    }
  }
  assert.deepEqual(refused, []);
});

scene("dates, numbers, lists and plurals follow the language, as the reader's region writes it", async (stage) => {
  const written = {
    "en-GB": ["Fri 25 Dec, 20:00", "12,345", "4.5 s", "22nd", "A, B and C", "0 players", "1 player"],
    "nl-BE": ["vr 25 dec, 20:00", "12.345", "4,5 s", "22e", "A, B en C", "0 spelers", "1 speler"],
    "fr-FR": ["ven. 25 déc., 20:00", "12\u202f345", "4,5 s", "22e", "A, B et C", "0 joueur", "1 joueur"],
    "de-DE": ["Fr., 25. Dez., 20:00", "12.345", "4,5 s", "22.", "A, B und C", "0 Spieler", "1 Spieler"],
  };
  for (const [locale, expected] of Object.entries(written)) {
    const { page } = await withSource(stage, locale);
    const found = await page.evaluate(async () => {
      const { t } = await import("./source/site/language.js");
      const { moment, number, seconds, ordinal, listed } = await import("./source/view/format.js");
      const players = [0, 1].map((count) => t("count.players", { count }));
      return [
        moment(new Date(2026, 11, 25, 20)),
        number(12345),
        seconds(4500),
        ordinal(22),
        listed([..."ABC"]),
        ...players,
      ];
    });
    assert.deepEqual(found, expected);
  }
});

/** A reader whose page can import the client's modules, with all of its language loaded. */
async function withSource(stage, locale, prepare) {
  const reader = await stage.person(locale, { locale });
  await reader.page.goto("learn");
  await reader.serveSource();
  await prepare?.(reader);
  await reader.page.evaluate(async () => {
    const { languageLoaded, loadRest } = await import("./source/site/language.js");
    await Promise.all([languageLoaded, loadRest()]);
  });
  return reader;
}

const stepTexts = ({ page }, steps, symbols = "digits") =>
  page.evaluate(
    async ({ steps, symbols }) => {
      (await import("./source/site/preferences.js")).preferences.symbols = symbols;
      return steps.map((await import("./source/play/step-text.js")).stepText);
    },
    { steps, symbols },
  );

const speakMadeUp = ({ page }) =>
  page.route(`**/languages/${STAND_IN}*.js`, (route) =>
    route.fulfill({ contentType: "text/javascript", body: `export default ${JSON.stringify(MADE_UP)}` }),
  );

scene(
  "every form of a hint is worded on the page: in English as the engine does, and in the chosen symbols",
  async (stage) => {
    const steps = stepReasons().map(({ reason }) => ({ reason, text: "from the server" }));
    const english = await withSource(stage, "en-GB");
    assert.deepEqual(
      await stepTexts(english, steps),
      stepReasons().map(({ text }) => text),
    );
    const unknown = [null, { ...steps[0].reason, key: "newer" }].map((reason) => ({ reason, text: "from the server" }));
    assert.deepEqual(await stepTexts(english, unknown), ["from the server", "from the server"]);

    const sandwich = steps.filter(({ reason }) => reason.key === "sandwich");
    assert.deepEqual(await stepTexts(english, sandwich, "crosses"), [
      "An O between the two Os in column 5 would make three together, so row 3, column 5 is X.",
    ]);
    assert.deepEqual(await stepTexts(await withSource(stage, "de-DE"), sandwich, "sky"), [
      "In Spalte 5 umschließen zwei Sonnen eine Lücke. Stünde dort eine Sonne, wären es drei nebeneinander, also gehört in Zeile 3, Spalte 5 ein Mond.",
    ]);
    const madeUp = await stepTexts(await withSource(stage, STAND_IN, speakMadeUp), steps, "circles");
    assert.deepEqual(
      madeUp.filter((text) => /(?<!\p{L})[a-z]+(?!\p{L})/iu.test(text)),
      [],
    );
  },
);

/** A fact of each Rust type. Any other is a number. */
const EXAMPLES = {
  Cell: [2, 4],
  Date: "2026-05-31",
  DailyKind: "mini",
  Difficulty: "hard",
  Technique: "pair",
  Variant: "signs",
  Rule: "triple",
  bool: true,
  "Box<Reason>": { key: "too_small_for_hard", cause: "English" },
};

scene("every refusal is worded on the page, with nothing left in English", async (stage) => {
  const all = refusals().map(({ key, facts }) => {
    const examples = Object.entries(facts).map(([name, type]) => [
      name,
      EXAMPLES[type] ?? (/str/i.test(type) ? "7" : 7),
    ]);
    return { message: "in English", reason: { key, ...Object.fromEntries(examples) } };
  });
  const unknown = { message: "`seq` is too high", reason: { key: "newer" } };
  const { page } = await withSource(stage, STAND_IN, speakMadeUp);

  const texts = await page.evaluate(
    async (all) => all.map((await import("./source/site/refusals.js")).refusalText),
    [unknown, ...all],
  );

  assert.equal(texts.shift(), "“seq” is too high.");
  assert.deepEqual(
    texts.filter((text) => /(?<!\p{L})[a-z]+(?!\p{L})/iu.test(text.replaceAll("Mai", ""))),
    [],
  );
});

scene("a refusal by HTTP and one by the socket are in the reader's language", async (stage) => {
  const ana = await stage.person("Ana", { locale: "fr-BE" });
  await ana.page.goto("./");
  await ana.field("Ton nom").fill("a".repeat(99));
  await ana.press("Défier des amis");
  await ana.sees(/^Un nom a \d+ caractères au maximum, et celui-ci en a 99\.$/);

  await ana.openRoom("race", {});
  await ana.open("Réglages");
  await ana.page.getByText("Coller une grille").click();
  await ana.page.locator("textarea").fill("1...\n....\n....\n....");
  await ana.press("Appliquer");
  await ana.sees(/^La grille a plusieurs solutions.: les deux chiffres conviennent en ligne \d, colonne \d\./);
});

scene("a first visit is within its budget in every language", async (stage, t) => {
  const [ana] = await stage.lobby(["Ana"]);
  const link = Object.assign(new URL(ana.page.url()), { hostname: PLAIN_HOST });
  for (const [locale, words] of Object.entries(LANGUAGES)) {
    const guest = await stage.person(locale, { locale });
    const requests = [];
    guest.page.on("request", (request) => requests.push(request));

    await guest.page.goto(link.href);
    await guest.press(words["action.join"]);
    await guest.sees(words["race.waiting_for"].replace("{name}", "Ana"));

    const sizes = await Promise.all(requests.map((request) => request.sizes()));
    const bytes = sizes.reduce((sum, size) => sum + size.responseHeadersSize + size.responseBodySize, 0);
    t.diagnostic(`${locale}: ${bytes} bytes`);
    assert.ok(bytes < 60_000, `${locale}: ${bytes} bytes`);
  }
});

scene(
  "with no signal, a reload keeps the language and the last hint, and no other language was stored",
  async (stage) => {
    const bas = await stage.person("Bas", { locale: "nl-NL", serviceWorkers: "allow" });
    await bas.openRoom("race", { width: 6, countdown_s: 0, assists: true });
    await bas.press("Start");
    await bas.grid.study();
    await bas.page.keyboard.press("h");
    await bas.conclude("Neem de hint");
    await bas.sees(/^Hint, .+ komt een/);
    const digits = await bas.grid.digits();
    const stored = await bas.page.evaluate(async () => {
      while (!(await caches.match("r/-"))) await new Promise(requestAnimationFrame);
      const requests = await (await caches.open((await caches.keys())[0])).keys();
      return requests.flatMap(({ url }) => url.match(/(?<=languages\/).+/) ?? []).sort();
    });
    assert.deepEqual(stored, ["nl-rest.js", "nl.js"]);

    await stage.server.kill();
    await bas.page.reload();

    await bas.sees("Opnieuw verbinden… Speel gerust door.");
    await bas.sees(/^Hint, .+ komt een/);
    assert.equal(await bas.grid.digits(), digits);
  },
);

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
