// Players' names as they are shown.
import { h } from "./dom.js";

/** A hundred lanes compare each name with every other, several times a second. @type {Map<string, string>} */
const foldedNames = new Map();

/** @param {string} name */
function folded(name) {
  if (!foldedNames.has(name)) foldedNames.set(name, name.normalize("NFKC").toLowerCase());
  return foldedNames.get(name);
}

/** The start of the player's id, if another of `company` has the same name.
 * @param {Wire.PlayerName} player @param {Wire.PlayerName[]} company */
function suffix(player, company) {
  const name = folded(player.name);
  const namesakes = company.filter((other) => other.id !== player.id && folded(other.name) === name);
  if (!namesakes.length) return "";
  const start = player.id.slice(0, 3);
  return ` #${namesakes.some((other) => other.id.startsWith(start)) ? player.id : start}`;
}

/** @param {Wire.PlayerName} player @param {Wire.PlayerName[]} company */
export const nameText = (player, company) => player.name + suffix(player, company);

/** A name that is cut short before its marks are, and that cannot turn the text around it right to left.
 * @param {Wire.PlayerName & {kind?: Wire.SeatKind}} player @param {Wire.PlayerName[]} company @param {View[]} marks */
export function nameTag(player, company, ...marks) {
  const apart = suffix(player, company);
  const kind = player.kind !== "person" && player.kind;
  const tags = [kind, ...marks].map((mark) => mark && [" ", h("span.tag", mark)]);
  return h("span.name", h("bdi", player.name), apart && h("span.muted", apart), tags);
}
