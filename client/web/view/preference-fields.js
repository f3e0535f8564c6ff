// The controls for the preferences. Each takes effect at once.

import { switchLanguage, t } from "../site/language.js";
import { prefer, preferences } from "../site/preferences.js";
import { checkbox, field, select, withInput } from "./controls.js";
import { h } from "./dom.js";
import { toast } from "./notices.js";

const symbolNames = () => ({
  digits: t("preferences.digits"),
  crosses: t("preferences.crosses"),
  numbers: t("preferences.numbers"),
  letters: t("preferences.letters"),
  circles: t("preferences.circles"),
  sky: t("preferences.sky"),
});

const inputNames = () => ({ tap: t("preferences.tap_fills"), select: t("preferences.tap_selects") });

export function languageField() {
  const onchange = withInput(async (choice) => {
    const { value } = choice;
    try {
      await switchLanguage(value);
      prefer({ language: value });
    } catch {
      toast(t("preferences.language_failed"), "alert");
    }
    choice.value = preferences.language;
  });
  const names = { "": t("preferences.as_browser"), ...LANGUAGES };
  return field(t("preferences.language"), select(names, { value: preferences.language, onchange }));
}

export function preferenceFields() {
  /** @param {string} label @param {"errorMarks" | "sound"} name */
  const toggle = (label, name) =>
    checkbox(label, { checked: preferences[name], onchange: withInput((box) => prefer({ [name]: box.checked })) });
  const onchange = withInput(({ value }) => prefer({ symbols: /** @type {typeof preferences.symbols} */ (value) }));
  const chooseInput = withInput(({ value }) => prefer({ input: /** @type {typeof preferences.input} */ (value) }));
  return [
    languageField(),
    field(t("preferences.tap"), select(inputNames(), { value: preferences.input, onchange: chooseInput })),
    field(t("preferences.symbols"), select(symbolNames(), { value: preferences.symbols, onchange })),
    h("div", toggle(t("preferences.red_marks"), "errorMarks"), toggle(t("preferences.sound"), "sound")),
  ];
}
