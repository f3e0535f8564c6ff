// The field in which a newcomer takes a name. One is suggested, so that nobody has to type.
import { field, withInput } from "../view/controls.js";
import { h } from "../view/dom.js";
import { identity, signUp } from "./identity.js";
import { recall, remember } from "./storage.js";

const MOODS = "Brisk Calm Clever Daring Eager Jolly Keen Lucky Merry Nimble Plucky Quiet Sly Sunny Tidy Witty";
const ANIMALS = "Badger Crane Finch Fox Gecko Hare Heron Ibis Koala Lynx Marten Newt Otter Panda Robin Seal Wren Yak";

/** @param {string} words */
function anyOf(words) {
  const choices = words.split(" ");
  return choices[Math.floor(Math.random() * choices.length)];
}

const suggested = `${anyOf(MOODS)} ${anyOf(ANIMALS)}`;
/** What was in the field when the last page was left, so that a name typed at home is there at a room's door. @type {string} */
const carried = recall("name") || suggested;
let typed = carried;
addEventListener("pagehide", () => remember("name", identity ? null : typed));

/** Nothing, for someone who has a name. */
export function nameField() {
  const input = h("input", {
    name: "name",
    value: carried,
    placeholder: suggested,
    autocomplete: "nickname",
    onfocus: withInput((input) => input.select()),
    oninput: withInput((input) => {
      typed = input.value;
    }),
  });
  return !identity && field("Your name", input);
}

export async function takeName() {
  if (!identity) await signUp(typed.trim() || suggested);
}
