// The language files, against each other, the client's source and the keys that the server can send.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { parseAst } from "rollup/parseAst";
import { compile, faultsIn, keysIn, placeholders } from "../../client/catalogue.js";
import { LANGUAGES } from "./rig/languages.js";
import { refusals } from "./rig/reasons.js";

const WEB = new URL("../../client/web/", import.meta.url);
const SOURCES = readdirSync(WEB, { recursive: true })
  .filter((path) => /\.(js|html)$/.test(path))
  .map((path) => ({ path, text: readFileSync(new URL(path, WEB), "utf8") }));
const KEYS = Object.keys(LANGUAGES.en);

/** Each call of `t` or `rich` in the client, and whether a function holds it. */
function* calls(node, path, inFunction = false) {
  if (node?.type === "CallExpression" && ["t", "rich"].includes(node.callee.name)) yield { node, path, inFunction };
  for (const child of node && typeof node === "object" ? Object.values(node) : []) {
    yield* calls(child, path, inFunction || /Function|PropertyDefinition/.test(node.type));
  }
}
const CALLS = SOURCES.flatMap(({ path, text }) => (path.endsWith(".js") ? [...calls(parseAst(text), path)] : []));

test("every key is in every language, with the same placeholders", () => {
  assert.deepEqual(
    ["de", "en", "fr", "nl"].filter((code) => !(code in LANGUAGES)),
    [],
  );
  for (const [code, catalogue] of Object.entries(LANGUAGES))
    assert.deepEqual(faultsIn(catalogue, LANGUAGES.en), [], code);
});

test("a translator's slips are each named", () => {
  const english = { "a.gone": "Go", "a.name": "Hi {name}", "a.link": "<link>Learn</link>", "a.brace": "{count} left" };
  const slips = { "a.name": "Hoi {naam}", "a.link": "Leer", "a.brace": "nog {count", "a.extra": "Ga" };

  assert.deepEqual(faultsIn(slips, english), [
    "a.gone is missing",
    "a.name has the placeholders {naam}, but in English {name}",
    "a.link has the placeholders none, but in English <link>",
    "a.brace cannot be read: expect argument closing brace",
    "a.extra is not in en.json",
  ]);
});

test("no sentence is unused", () => {
  const used = new Set(["language.name", ...SOURCES.flatMap(({ text }) => keysIn(text, KEYS))]);
  assert.deepEqual(
    KEYS.filter((key) => !used.has(key)),
    [],
  );
});

test("each sentence that the client names exists, and is given its facts", () => {
  const named = CALLS.filter(({ node }) => node.arguments[0].type === "Literal");
  const faults = named.flatMap(
    ({
      node: {
        arguments: [{ value: key }, facts = { properties: [] }],
      },
      path,
    }) => {
      if (!KEYS.includes(key)) return `${path}: there is no ${key}`;
      // Facts in a variable are checked when the page uses them.
      if (!facts.properties?.every((fact) => fact.key)) return [];
      const given = facts.properties.map((fact) => fact.key.name ?? fact.key.value);
      const lacking = placeholders(compile(LANGUAGES.en[key])).filter((name) => !given.includes(name.slice(1, -1)));
      return lacking.map((name) => `${path}: ${key} lacks ${name}`);
    },
  );

  assert.ok(named.length > 500);
  assert.deepEqual(faults, []);
});

test("no module asks for a sentence as it loads, before the language has", () => {
  assert.deepEqual(
    CALLS.filter(({ inFunction }) => !inFunction).map(({ path }) => path),
    [],
  );
});

test("each refusal that a person can meet has a sentence, made of its own facts and of no English", () => {
  const keys = refusals().map(({ key }) => `reason.${key}`);
  assert.deepEqual(
    keys.filter((key) => !KEYS.includes(key)),
    [],
    "these have no sentence",
  );
  assert.deepEqual(
    KEYS.filter((key) => key.startsWith("reason.") && !keys.includes(key)),
    [],
    "these are never sent",
  );

  for (const { key, facts } of refusals()) {
    const usable = Object.keys(facts).filter((name) => name !== "cause" || facts.cause.includes("Reason"));
    const used = placeholders(compile(LANGUAGES.en[`reason.${key}`])).map((name) => name.slice(1, -1));
    assert.deepEqual(
      used.filter((name) => !usable.includes(name)),
      [],
      key,
    );
  }
});
