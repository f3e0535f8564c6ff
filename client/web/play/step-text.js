// Words a step of reasoning, for a hint or a review, from the key and the facts that the engine gives.
import { symbolFacts, symbolId, symbolWord } from "../grid/symbols.js";
import { isKey, number, t } from "../site/language.js";
import { capital, cellName } from "../view/format.js";

/** @param {{axis: string, index: number} | undefined} line */
const lineName = (line) => line && t("step.line", { axis: line.axis, number: line.index + 1 });

/** "three 1s" @param {number} count @param {number} digit */
function amount(count, digit) {
  if (count === 1) return t("step.one", { symbol: symbolId(digit) });
  const word = t("step.numbers").split(" ")[count] ?? number(count);
  return t("step.amount", { number: word, symbols: symbolWord("plural", digit) });
}

/** A key that a later server gives may have no sentence here. @param {string} key @param {Record<string, any>} facts */
function known(key, facts) {
  if (!isKey(key)) throw new RangeError(key);
  return t(key, facts);
}

/** What a step and the links of a chain have in common. @param {Wire.Reason} reason */
const placed = ({ cell, value, line, twin }) => ({
  cell: cellName(cell),
  value: t("step.value", { symbol: symbolId(value) }),
  a_value: symbolWord("a", value),
  other: t("step.value", { symbol: symbolId(1 - value) }),
  an_other: symbolWord("a", 1 - value),
  other_name: symbolWord("name", 1 - value),
  others: symbolWord("plural", 1 - value),
  line: lineName(line),
  twin: lineName(twin),
});

/** The rule that a guess breaks in the end. @param {Wire.Reason} end */
function endText({ key, line, twin, digit = 0, share = 0, signs }) {
  const lines = { line: lineName(line), twin: lineName(twin) };
  return known(`step.end.${key}`, {
    ...lines,
    signs,
    symbols: symbolWord("plural", digit),
    share: amount(share, digit),
  });
}

/** @param {Wire.Reason[]} links @param {number} skipped how many are left out before the last */
function linksText(links, skipped) {
  const told = links.map((link) => known(`step.link.${link.key}`, placed(link)));
  if (skipped) told.push(t("step.skipped", { count: skipped, last: told.pop() }));
  return told.reduce((earlier, next) => t("step.then", { earlier, next }));
}

/** What follows from a wrong guess. Nothing, for a step that needs no guess. @param {Wire.Reason} reason */
function outcomeText(reason) {
  const { key, links, skipped, end, split, count, first, example } = reason;
  switch (key) {
    case "chain":
      if (!links.length) return t("step.outcome.at_once", { end: endText(end) });
      return t("step.outcome.chain", { links: linksText(links, skipped), end: endText(end) });
    case "two_cases": {
      const ends = { after_zero: endText(reason.after_zero), after_one: endText(reason.after_one) };
      return t("step.outcome.two_cases", { ...symbolFacts(), ...ends, split: cellName(split) });
    }
    case "cases":
      return t("step.outcome.cases", { split: cellName(split), count, first: endText(first) });
    case "many_cases":
      return example
        ? t("step.outcome.many_cases_example", { example: endText(example) })
        : t("step.outcome.many_cases");
  }
}

/** @param {Wire.Reason} reason @returns {string} */
function reasonText(reason) {
  const { key, value, line, share = 0, zeros = 0, ones = 0, signs, step } = reason;
  const outcome = outcomeText(reason);
  if (outcome) return t("step.suppose", { ...placed(reason), outcome });
  const counts = { share: amount(share, 1 - value), zeros_left: amount(zeros, 0), ones_left: amount(ones, 1) };
  const facts = { ...placed(reason), ...counts, axis: line?.axis, signs, step: step && reasonText(step) };
  return capital(known(`step.why.${key}`, facts));
}

/** The server's English stands in where it gives no reason, or one that this page does not know.
 * @param {Pick<Wire.Step, "reason" | "text">} step */
export function stepText({ reason, text }) {
  try {
    return reason ? reasonText(reason) : text;
  } catch (error) {
    if (error instanceof RangeError) return text;
    throw error;
  }
}

/** @param {Wire.Step} hint */
export const hintText = (hint) => t("step.hint", { technique: hint.technique, reason: stepText(hint) });
