// The page in its reader's language. `audit` also shows each screen of the other tests in every language.
import assert from "node:assert/strict";
import { KNOWN_PUZZLE } from "./rig/grid.js";
import { LANGUAGES, STAND_IN, speakMadeUp } from "./rig/languages.js";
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
