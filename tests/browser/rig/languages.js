// A made-up language with long words, and the checks that a screen must pass in it and in each real language.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { compile, readLanguages } from "../../../client/catalogue.js";

export const LANGUAGES = readLanguages();

/** The page knows only the real languages, so the made-up one takes the place of this one. */
export const STAND_IN = "de";

/** Half as long again, and never in ASCII alone, so that English stands out. @param {string} text */
const lengthened = (text) => text.replace(/[A-Za-z]+/g, (word) => word.padEnd(Math.ceil(word.length * 1.5), "éñö"));

function madeUp(parts) {
  if (typeof parts === "string") return lengthened(parts);
  return parts.map((part) => {
    if (typeof part === "string") return lengthened(part);
    const [fact, kind, cases] = part;
    const each = Object.entries(cases ?? {}).map(([name, parts]) => [name, madeUp(parts)]);
    return kind ? [fact, kind, Object.fromEntries(each)] : part;
  });
}

/** Compiled, as the page takes it. */
export const MADE_UP = Object.fromEntries(
  Object.entries(LANGUAGES.en).map(([key, text]) => [key, madeUp(compile(text))]),
);

export const speakMadeUp = ({ page }) =>
  page.route(`**/languages/${STAND_IN}*.js`, (route) =>
    route.fulfill({ contentType: "text/javascript", body: `export default ${JSON.stringify(MADE_UP)}` }),
  );

/** Runs before a page's own script. It notes the names and titles that the page reads, which no language translates. */
export function noteUsersText() {
  globalThis.usersText = new Set();
  const parse = JSON.parse;
  JSON.parse = (text) => {
    for (const [, value] of String(text).matchAll(/"(?:name|title|shown_as|listed_as|contact)":("(?:[^"\\]|\\.)*")/g)) {
      globalThis.usersText.add(parse(value));
    }
    return parse(text);
  };
  Response.prototype.json = async function () {
    return JSON.parse(await this.text());
  };
}

/** The texts, on a page in the made-up language, that hold a word of plain ASCII.
 * @param {string} skipped a selector of what is not to be read */
export const untranslated = (page, skipped = "script") =>
  page.evaluate(
    ({ skipped, locale, names }) => {
      const dates = Array.from({ length: 12 }, (_, month) => new Date(2026, month, 1 + month)).flatMap((date) =>
        ["short", "long"].flatMap((form) =>
          [{ month: form }, { weekday: form, day: "numeric", month: form }].map((parts) =>
            date.toLocaleString(locale, parts),
          ),
        ),
      );
      const weekdays = [1, 2, 3, 4, 5, 6, 7].map((day) =>
        new Date(2026, 0, day).toLocaleString(locale, { weekday: "short" }),
      );
      const and = new Intl.ListFormat(locale).format(["1", "2"]);
      const wordsOf = (text) => text.replace(/\S+:\/\/\S+|#\w+/g, "").match(/[\p{L}\p{M}]{2,}/gu) ?? [];
      const allowed = new Set(
        [...globalThis.usersText, ...dates, ...weekdays, ...names, and, "binrace"].flatMap(wordsOf),
      );
      const texts = [...document.body.querySelectorAll("*")]
        .filter((element) => !element.closest(`noscript, code, textarea, [lang]:not(html), [translate=no], ${skipped}`))
        .flatMap((element) => [
          ...[...element.childNodes].map((node) => (node instanceof Text ? node.data : "")),
          ...["aria-label", "aria-valuetext", "title", "alt", "placeholder"].map(
            (name) => element.getAttribute(name) ?? "",
          ),
        ]);
      const isEnglish = (word) => /^[a-z]+$/i.test(word) && !allowed.has(word);
      return [...new Set(texts.filter((text) => wordsOf(text).some(isEnglish)))];
    },
    { skipped, locale: STAND_IN, names: Object.values(LANGUAGES).map((language) => language["language.name"]) },
  );

/** What is wider than the screen, and the words that stick out of their own box. */
export const overflowing = (page) =>
  page.evaluate(() => {
    const sticksOut = (box) => box.scrollWidth > box.clientWidth + 1;
    const tooTall = (box) => box.matches("button, .button") && box.scrollHeight > box.clientHeight + 2;
    const boxes = [
      ...document.querySelectorAll("button, .button, label, h1, h2, h3, p, li, dt, dd, th, td, summary"),
    ].filter(
      (box) =>
        box.clientWidth > 1 && getComputedStyle(box).overflowX === "visible" && /\p{L}{2}/u.test(box.textContent),
    );
    const wide = [...document.querySelectorAll("html, dialog")].filter((box) => box.scrollWidth > box.clientWidth);
    return [
      ...wide.map((box) => `the whole ${box.localName}`),
      ...boxes.filter((box) => sticksOut(box) || tooTall(box)).map((box) => `${box.localName}: ${box.textContent}`),
    ];
  });

/** Chooses a language as another tab would, and waits until the page is in it. */
const choose = (page, language) =>
  page.evaluate(async (language) => {
    const key = `binrace${new URL(document.baseURI).pathname}prefer`;
    localStorage.setItem(key, JSON.stringify({ ...JSON.parse(localStorage.getItem(key)), language }));
    dispatchEvent(new StorageEvent("storage", { key }));
    do await new Promise(requestAnimationFrame);
    while (document.documentElement.lang !== language);
  }, language);

/** Gives the stand-in these sentences, and gives back those that it had. */
const replaceSentences = (page, sentences) =>
  page.evaluate(
    async ({ sentences, language }) => {
      const main = document.querySelector("script[type=module]").src;
      const had = {};
      for (const name of [language, `${language}-rest`]) {
        const part = (await import(new URL(`languages/${name}.js`, main))).default;
        for (const key in part) [had[key], part[key]] = [part[key], sentences[key]];
      }
      return had;
    },
    { sentences, language: STAND_IN },
  );

/** These were worded when they appeared, and keep their language. long-words.test.js reads them. */
const WORDED_ONCE = "dialog, .toast, #announcer, [role=alert], .advice, .bar small";

/** Shows the screen as it stands in each language in turn. Nothing may overflow, and nothing may stay English.
 * @param {(language: string) => Promise<unknown>} look called in each */
export async function checkLanguages(page, name, look) {
  // The operator's page is in English only, and a printed sheet has no script.
  const own = await page.evaluate(
    () =>
      document.querySelector("script[src$='main.js']") &&
      !/\/admin\b/.test(location.pathname) &&
      document.documentElement.lang,
  );
  if (own !== "en") return;
  // Some screens are those of a server that is down.
  const files = /\/(languages\/[\w-]+\.js)$/;
  await page.route(files, (route) => {
    const file = new URL(`../../../client/dist/${route.request().url().match(files)[1]}`, import.meta.url);
    return route.fulfill({ path: fileURLToPath(file) });
  });
  const faults = [];
  async function check(language, label = language) {
    await choose(page, language);
    faults.push(...(await overflowing(page)).map((what) => `${label} overflows ${what}`));
    await look(label);
  }
  for (const language of Object.keys(LANGUAGES)) if (language !== own) await check(language);
  await choose(page, own);
  const real = await replaceSentences(page, MADE_UP);
  await check(STAND_IN, "made-up");
  faults.push(...(await untranslated(page, WORDED_ONCE)).map((text) => `not from the language files: ${text}`));
  await replaceSentences(page, real);
  await choose(page, own);
  await page.unroute(files);
  assert.deepEqual(faults, [], name);
}
