// The reader's language, and its sentences. They arrive in two parts: those of the main script, and the rest.
// Nothing may ask for a sentence while its module loads, since the language is still on its way then.
import { preferences } from "./preferences.js";

/** @import { Part } from "../../types/sentence.js" */

const baseOf = (/** @type {string} */ tag) => tag.split("-")[0].toLowerCase();
const regionOf = (tag = "") => tag.match(/-[A-Z]{2}\b/)?.[0];

/** @param {string} chosen a language's code, or empty to follow the browser */
const resolved = (chosen) =>
  [chosen, ...navigator.languages].map(baseOf).find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";

/** The code of the language in use. */
export let language = "";
/** For `Intl`: the language as it is written where the reader lives, such as `nl-BE`. */
export let locale = "";
/** @type {{numbers: Intl.NumberFormat, cardinal: Intl.PluralRules, ordinal: Intl.PluralRules}} */
let intl;
/** @type {Record<string, string | Part[]>} */
const sentences = {};

/** @param {string} code */
function use(code) {
  const own = navigator.languages.find((tag) => baseOf(tag) === code);
  document.documentElement.lang = language = code;
  for (const line of document.querySelectorAll("#old-browser p, #loading p")) {
    line.toggleAttribute("hidden", line.getAttribute("lang") !== code);
  }
  locale = code + (regionOf(own) ?? regionOf(navigator.language) ?? "");
  intl = {
    numbers: new Intl.NumberFormat(locale),
    cardinal: new Intl.PluralRules(locale),
    ordinal: new Intl.PluralRules(locale, { type: "ordinal" }),
  };
}

/** @param {string} name a language's code, with `-rest` for its second part */
const fetchPart = async (name) => (await import(new URL(`languages/${name}.js`, import.meta.url).href)).default;

/** @param {string} suffix */
async function load(suffix) {
  const code = language;
  const part = await fetchPart(code + suffix);
  if (code === language) Object.assign(sentences, part);
}

use(resolved(preferences.language));
export const languageLoaded = load("");

/** Loads the sentences that the main script can do without. */
export const loadRest = () => load("-rest");

/** Changes nothing unless all of the language arrives. @param {string} chosen its code, or empty to follow the browser */
export async function switchLanguage(chosen) {
  const code = resolved(chosen);
  if (code === language) return;
  Object.assign(sentences, ...(await Promise.all([code, `${code}-rest`].map(fetchPart))));
  use(code);
}

/** @param {number} value */
export const number = (value) => intl.numbers.format(value);

/** @param {string} key @returns {key is Key} */
export const isKey = (key) => Object.hasOwn(sentences, key);

/** @param {string | Part[]} parts @param {Record<string, any>} facts @returns {View[]} */
function fill(parts, facts) {
  if (typeof parts === "string") return [parts];
  return parts.flatMap((part) => {
    if (typeof part === "string") return part;
    const [name, kind, cases = {}] = part;
    const fact = facts[name];
    if (!(name in facts)) reportError(new Error(`a sentence lacks the fact ${name}`));
    if (!kind) return typeof fact === "number" ? number(fact) : fact;
    if (kind === "tag") return fact(fill(cases.other, facts));
    const chosen = kind === "select" ? cases[fact] : (cases[`=${fact}`] ?? cases[intl[kind].select(fact)]);
    return fill(chosen ?? cases.other, facts);
  });
}

/** A sentence with elements in it. A fact may be an element, and `<link>…</link>` calls the fact `link` with its content.
 * @param {Key} key @param {Record<string, View | boolean | ((content: View) => View)>} facts */
export function rich(key, facts = {}) {
  if (!isKey(key)) reportError(new Error(`the sentence ${key} is not loaded`));
  return fill(sentences[key] ?? key, facts);
}

/** A sentence as text. Numbers are written as the language writes them.
 * @param {Key} key @param {Record<string, string | number | boolean | null | undefined>} [facts] */
export const t = (key, facts) => rich(key, facts).join("");
