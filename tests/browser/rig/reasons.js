// The keys that the server can give as a `reason`, read from its own tables.

import { readFileSync } from "node:fs";

/** @param {string} path */
const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");

/** Each refusal that a person can meet, with the Rust type of each of its facts. */
export function refusals() {
  const table = read("game/src/reason.rs");
  const people = table.slice(table.indexOf("\n    people {"), table.indexOf("\n    programs {"));
  return [...people.matchAll(/^ {12}(\w+)(?: \{ (.*?) \})? =>\s+"(.*)",$/gm)].map(([, name, facts, english]) => ({
    key: name.replace(/\B[A-Z]/g, "_$&").toLowerCase(),
    facts: /** @type {Record<string, string>} */ (
      Object.fromEntries(facts?.split(", ").map((fact) => fact.split(": ")) ?? [])
    ),
    english,
  }));
}

/** An example of each form of a step's reason. @returns {{ reason: any, text: string }[]} */
export function stepReasons() {
  return read("client/types/step-reasons.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
