// Signs a newcomer up under the name that they typed. One is suggested, so that nobody has to type.

import { post } from "./api.js";
import { confirmIdentity, identity, setIdentity } from "./identity.js";
import { t } from "./language.js";
import { recall, remember } from "./storage.js";

/** What picks the two words, in any language. It is kept from page to page. @type {number[]} */
const draws = recall("name-draws") ?? [Math.random(), Math.random()];

export function suggestedName() {
  const [mood, animal] = [t("name.moods"), t("name.animals")].map((words, index) => {
    const choices = words.split(" ");
    return choices[Math.floor(draws[index] * choices.length)];
  });
  return t("name.suggested", { mood, animal });
}

/** `typed` is kept from page to page, so that a name typed at home is still there on an invite link. */
export const newName = { typed: String(recall("name") ?? "") };
addEventListener("pagehide", () => {
  remember("name", identity ? null : newName.typed);
  remember("name-draws", identity ? null : draws);
});

/** Does nothing for someone who has a name. */
export async function takeName() {
  // Another tab may have signed up meanwhile, or the server may know this device again.
  if (!identity) await confirmIdentity();
  if (!identity) setIdentity(await post("players", { name: newName.typed.trim() || suggestedName() }));
}
