// Reads the files in web/languages/, checks them against the English one, and compiles their sentences for the page.
// A sentence is a message in ICU's format.
import { readdirSync, readFileSync } from "node:fs";
import { parse, TYPE } from "@formatjs/icu-messageformat-parser";

/** @import { Part } from "./types/sentence.js" */
/** @typedef {Record<string, string>} Catalogue */

const FOLDER = new URL("web/languages/", import.meta.url);

/** @param {string} file @returns {Catalogue} */
function read(file) {
  try {
    // Notepad may begin a file with a byte-order mark.
    return JSON.parse(readFileSync(new URL(file, FOLDER), "utf8").replace(/^\ufeff/, ""));
  } catch (error) {
    throw new Error(`${file} is not valid JSON: ${/** @type {Error} */ (error).message}`);
  }
}

/** Each language's sentences, by its code. @returns {Record<string, Catalogue>} */
export function readLanguages() {
  const files = readdirSync(FOLDER).filter((file) => file.endsWith(".json"));
  return Object.fromEntries(files.sort().map((file) => [file.replace(".json", ""), read(file)]));
}

/** @param {ReturnType<typeof parse>} elements @param {string} counted the fact that `#` stands for @returns {Part[]} */
function partsOf(elements, counted = "") {
  return elements.map((element) => {
    if (element.type === TYPE.literal) return element.value;
    if (element.type === TYPE.pound) return [counted];
    if (element.type === TYPE.argument) return [element.value];
    if (element.type === TYPE.tag) return [element.value, "tag", { other: partsOf(element.children, counted) }];
    if (element.type !== TYPE.plural && element.type !== TYPE.select) throw new Error(`write {${element.value}} alone`);
    const kind = element.type === TYPE.select ? "select" : (element.pluralType ?? "cardinal");
    const cases = Object.entries(element.options).map(([name, { value }]) => [name, partsOf(value, element.value)]);
    return [element.value, kind, Object.fromEntries(cases)];
  });
}

/** @param {string} sentence @returns {string | Part[]} */
export function compile(sentence) {
  const parts = partsOf(parse(sentence));
  return parts.length === 1 && typeof parts[0] === "string" ? parts[0] : parts;
}

/** The facts and tags that a sentence uses, as `{name}` and `<link>`. @param {string | Part[]} parts @returns {string[]} */
export function placeholders(parts) {
  const names = (typeof parts === "string" ? [] : parts).flatMap((part) => {
    if (typeof part === "string") return [];
    const [name, kind, cases = {}] = part;
    return [kind === "tag" ? `<${name}>` : `{${name}}`, ...Object.values(cases).flatMap(placeholders)];
  });
  return [...new Set(names)].sort();
}

/** What a translator has to mend. @param {Catalogue} catalogue @param {Catalogue} english */
export function faultsIn(catalogue, english) {
  return Object.keys({ ...english, ...catalogue }).flatMap((key) => {
    if (!(key in english)) return `${key} is not in en.json`;
    if (!catalogue[key]) return `${key} is missing`;
    try {
      const [used, wanted] = [catalogue, english].map((each) => placeholders(compile(each[key])).join(" ") || "none");
      return used === wanted ? [] : `${key} has the placeholders ${used}, but in English ${wanted}`;
    } catch (error) {
      return `${key} cannot be read: ${/** @type {Error} */ (error).message.toLowerCase().replaceAll("_", " ")}`;
    }
  });
}

/** The keys that a script names: whole in quotes, or by their start in a template such as `technique.${name}`.
 * @param {string} script @param {string[]} keys */
export function keysIn(script, keys) {
  const whole = new Set(script.match(/(?<=")\w+(\.\w+)+(?=")/g));
  const starts = script.match(/(?<=`)\w+\.[\w.]*(?=\$\{)/g) ?? [];
  return keys.filter((key) => whole.has(key) || starts.some((start) => key.startsWith(start)));
}
