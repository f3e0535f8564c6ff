// Loads code that a first visit does not need, and its sentences.
import { Refused } from "../../site/api.js";
import { languageLoaded, loadRest, t } from "../../site/language.js";

/** A browser may refuse to fetch a failed module again, so the advice is to reload.
 * @template T @param {Promise<T>} imported */
export async function loaded(imported) {
  try {
    return (await Promise.all([imported, languageLoaded, loadRest()]))[0];
  } catch {
    await languageLoaded;
    throw new Refused("unreachable", t("error.not_loaded"));
  }
}
