// The field in which a newcomer takes a name.

import { identity, setAside } from "../site/identity.js";
import { language, rich, t } from "../site/language.js";
import { newName, suggestedName } from "../site/sign-up.js";
import { field, withInput } from "./controls.js";
import { h } from "./dom.js";

/** Nothing, for someone who has a name. */
export function nameField() {
  const input = h("input", {
    name: "name",
    // Set once, or a field that has been emptied would fill itself again.
    onmount: (/** @type {HTMLInputElement} */ input) =>
      Object.assign(input, { value: newName.typed || suggestedName() }),
    key: language,
    placeholder: suggestedName(),
    autocomplete: "nickname",
    onfocus: withInput((input) => input.select()),
    oninput: withInput(({ value }) => Object.assign(newName, { typed: value })),
  });
  const why = unknownPlayerText();
  return !identity && [why && h("p.warning", why), field(t("name.yours"), [input])];
}

/** Says why a device that had a name is asked for one. */
export function unknownPlayerText() {
  const former = !identity && setAside()[0];
  return former && rich("name.unknown", { name: h("bdi", former.name) });
}
