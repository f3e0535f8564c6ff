// The fields that say which puzzles to make.

import { usualDifficulty } from "../../grid/sizes.js";
import { t } from "../../site/language.js";
import { field, select, withInput } from "../../view/controls.js";
import { h } from "../../view/dom.js";
import { capital, TECHNIQUES, techniqueName, variantNames } from "../../view/format.js";

/** @type {Wire.Difficulty[]} */
const DIFFICULTIES = ["easy", "medium", "hard", "expert"];
const difficultyNames = () => Object.fromEntries(DIFFICULTIES.map((name) => [name, capital(t(`difficulty.${name}`))]));

/** @param {string} label @param {string} name @param {number | null | undefined} value @param {number[]} range */
export const numberField = (label, name, value, [min, max], props = {}) =>
  field(label, h("input", { type: "number", inputmode: "numeric", required: true, name, value, min, max, ...props }));

/** @param {Omit<Wire.RoundPlan, "time_limit_s">} shape @param {string} prefix of the fields' names @param {View} [more] */
export function shapeFields({ width, height, difficulty, variant }, prefix = "", more) {
  /** The difficulty follows the size until the host chooses one. */
  const oninput = withInput(({ form }) => {
    const [width, height, choice] = ["width", "height", "difficulty"].map(
      (name) => /** @type {HTMLInputElement} */ (form?.elements.namedItem(prefix + name)),
    );
    if (!choice.dataset.chosen) choice.value = usualDifficulty(Number(width.value), Number(height.value));
  });
  const onchange = withInput((choice) => {
    choice.dataset.chosen = "yes";
  });
  return h(
    "div.fields",
    numberField(t("setting.width"), `${prefix}width`, width, [4, 40], { oninput }),
    numberField(t("setting.height"), `${prefix}height`, height, [4, 40], { oninput }),
    field(
      t("setting.difficulty"),
      select(difficultyNames(), { name: `${prefix}difficulty`, value: difficulty, onchange }),
    ),
    field(t("setting.variant"), select(variantNames(), { name: `${prefix}variant`, value: variant })),
    more,
  );
}

/** @param {Wire.Technique | null | undefined} technique */
export function drillField(technique) {
  const names = Object.fromEntries(TECHNIQUES.map((name) => [name, capital(techniqueName(name))]));
  return field(
    t("setting.technique"),
    select({ "": t("settings.no_drill"), ...names }, { name: "technique", value: technique ?? "" }),
  );
}

/** @param {Record<string, string>} fields */
export const readShape = (fields, prefix = "") => ({
  width: Number(fields[`${prefix}width`]),
  height: Number(fields[`${prefix}height`]),
  difficulty: /** @type {Wire.Difficulty} */ (fields[`${prefix}difficulty`]),
  variant: /** @type {Wire.Variant} */ (fields[`${prefix}variant`]),
});

/**
 * The variant is sent only if it was changed: one that is named is also the one that a pasted puzzle is read as, and
 * `classic` would refuse a puzzle with signs. The other three go together, since a new size resets the difficulty.
 * @param {Record<string, string>} fields @param {Wire.Settings} settings @returns {Wire.SettingsChange}
 */
export function shapeChanges(fields, settings) {
  const { variant, ...size } = readShape(fields);
  const resized = size.width !== settings.width || size.height !== settings.height;
  const technique = /** @type {Wire.Technique} */ (fields.technique) || null;
  const drillChanged = technique !== (settings.technique ?? null);
  // A drill has a difficulty of its own.
  const shape = technique ? { width: size.width, height: size.height, technique } : size;
  return {
    ...((resized || drillChanged || size.difficulty !== settings.difficulty) && shape),
    ...(drillChanged && { technique }),
    ...(variant !== settings.variant && { variant }),
  };
}
