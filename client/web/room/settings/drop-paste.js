// Asks the host before a change of settings throws a pasted puzzle away.
import { t } from "../../site/language.js";
import { confirmed } from "../../view/dialog.js";
import { puzzleName } from "../../view/format.js";

/** A new size, difficulty or variant withdraws a pasted puzzle, and the server never sends its text back.
 * @param {Room} room */
export const mayDropPaste = async ({ state: { next_puzzle: pasted } }) =>
  !pasted || confirmed(t("paste.drop_confirm"), t("paste.drop_text", { puzzle: puzzleName(pasted) }), t("paste.drop"));
