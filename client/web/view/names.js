// Players' names as they are shown.
import { isKey, t } from "../site/language.js";
import { h } from "./dom.js";

/** @typedef {Wire.PlayerName & {kind?: Wire.SeatKind}} Named */

/** A cache: a hundred lanes compare each name with every other, several times a second. @type {Map<string, string>} */
const foldedNames = new Map();

/** Without case, what draws nothing, runs of spaces, and the look-alikes within ASCII. @param {string} name */
function folded(name) {
  if (!foldedNames.has(name)) {
    const plain = name
      .normalize("NFKC")
      .toLowerCase()
      .replace(/\p{Default_Ignorable_Code_Point}/gu, "");
    const spaced = plain.replace(/[\s\u2800]+/g, " ").trim();
    foldedNames.set(name, spaced.replace(/rn/g, "m").replace(/[i1|]/g, "l").replace(/0/g, "o"));
  }
  return foldedNames.get(name);
}

/** The server's skeleton covers the letters of other scripts. @param {Named} a @param {Named} b */
const lookAlike = (a, b) =>
  folded(a.name) === folded(b.name) || folded(a.skeleton ?? a.name) === folded(b.skeleton ?? b.name);

/** @param {Named} player */
export const isScripted = ({ kind }) => kind === "computer" || kind === "ghost";

/** The people and bots in `company` whose names look like the player's. @param {Named} player @param {Named[]} company */
function namesakes(player, company) {
  return company.filter((other) => other.id !== player.id && !isScripted(other) && lookAlike(player, other));
}

/** The start of the player's id, if they have a namesake. A computer or a ghost is told apart by its kind instead.
 * @param {Named} player @param {Named[]} company */
function suffix(player, company) {
  const others = isScripted(player) ? [] : namesakes(player, company);
  if (!others.length) return "";
  const start = player.id.slice(0, 3);
  return ` #${others.some((other) => other.id.startsWith(start)) ? player.id : start}`;
}

/** The server names a computer racer by its pace, in English. @param {Named} player */
export function shownName({ name, kind }) {
  const key = `computer.${name.match(/^(\w+) computer$/)?.[1].toLowerCase()}`;
  return kind === "computer" && isKey(key) ? t(key) : name;
}

/** @param {Named} player */
const kindName = ({ kind }) => kind && kind !== "person" && t(`kind.${kind}`);

/** A name for use in a sentence. @param {Named} player @param {Named[]} company */
export function nameText(player, company) {
  const needsKind = isScripted(player) && namesakes(player, company).length > 0;
  return shownName(player) + (needsKind ? ` (${kindName(player)})` : suffix(player, company));
}

/** A name with its tags. A long one is cut short before they are, and a right-to-left one does not reorder them.
 * @param {Named} player @param {Named[]} company @param {View[]} marks */
export function nameTag(player, company, ...marks) {
  const apart = suffix(player, company);
  const tags = [kindName(player), ...marks].map((mark) => mark && [" ", h("span.tag", mark)]);
  return h("span.name", h("bdi", shownName(player)), apart && h("span.muted", apart), tags);
}
