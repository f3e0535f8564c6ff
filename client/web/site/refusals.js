// Words a refusal from the key and the facts that the server gives. It is loaded with the first refusal.
import { capital, cellName, day } from "../view/format.js";
import { isKey, language, t } from "./language.js";

/** The facts that are not shown as they come. @type {Record<string, (fact: any) => string>} */
const WORDS = {
  cell: cellName,
  from: cellName,
  to: cellName,
  date: day,
  first: day,
  today: day,
  setting: (name) => t("refusal.setting", { name }),
  rule: (/** @type {Wire.Rule} */ name) => t(`rule.${name}`),
  technique: (/** @type {Wire.Technique} */ name) => t(`technique.${name}`),
  difficulty: (/** @type {Wire.Difficulty} */ name) => t(`difficulty.${name}`),
  variant: (/** @type {Wire.Variant} */ name) => t(`variant.${name}`),
  cause: (cause) => (cause.key ? reasonText(cause, cause.cause ?? cause.key) : cause),
};

/** @param {string} message */
const asSentence = (message) => capital(message.replace(/`(.*?)`/g, "“$1”")) + (/[.?!]$/.test(message) ? "" : ".");

/** @param {Wire.Reason | null | undefined} reason @param {string} message in English @returns {string} */
function reasonText(reason, message) {
  const key = `reason.${reason?.key}`;
  // What the engine says of a puzzle has more detail than its facts.
  const fromEngine = language === "en" && reason?.cause === message;
  if (!reason || !isKey(key) || fromEngine) return asSentence(message);
  const facts = Object.entries(reason).map(([name, fact]) => [name, WORDS[name]?.(fact) ?? fact]);
  return capital(t(key, Object.fromEntries(facts)));
}

/** The server's English stands in where it gives no reason, or one that only a program should meet.
 * @param {Wire.Refusal} refusal */
export const refusalText = ({ reason, message }) => reasonText(reason, message);
