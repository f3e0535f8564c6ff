// What the judge saw in a run, in words.
import { counted } from "./api.js";

/** @import { Beat, Evidence } from "./api.js" */

/** @param {Beat} beat */
function beatText({ median_ms, spread, slowdown }) {
  const hard = slowdown === null ? "" : `, and ${slowdown.toFixed(1)} times as long before hard steps`;
  return `${Math.round(median_ms)} ms a move, give or take ${Math.round(100 * spread)}%${hard}.`;
}

/** @param {Evidence} evidence */
export function evidenceText({ cells, unforced, far, wrong_guesses, beat, burst }) {
  const guesses = wrong_guesses === 1 ? "1 wrong guess" : `${wrong_guesses} wrong guesses`;
  const ahead = far ? ` (${far} far ahead)` : "";
  return [
    `${counted(unforced, "right digit")} of ${cells} that nothing visible forced${ahead}, and ${guesses}.`,
    beat && beatText(beat),
    burst && "All moves came at once.",
  ]
    .filter(Boolean)
    .join(" ");
}
