// Asking for a Check or a hint. Both cost time, so neither is sent twice by accident.

import { t } from "../site/language.js";
import { confirmed } from "../view/dialog.js";
import { checkAdvice, loadHintWords } from "./advice.js";

/** Never while offline: every impatient tap would be sent, and charged, on return. @param {Editor} editor */
export const canCheck = ({ run }) =>
  Boolean(run.costs && run.racing && !run.paused && run.connection.joined && !run.awaitsAssist);

/** @param {Editor} editor */
export const canHint = (editor) => canCheck(editor) && !editor.justHinted;

/** @param {Editor} editor */
export function check(editor) {
  if (!canCheck(editor)) return;
  // The answer is known already, so it is repeated for free.
  if (editor.run.unchangedSinceCheck) editor.advise(checkAdvice(editor.run.wrong.size));
  else editor.run.assist("check");
}

/** @param {Editor} editor */
export async function hint(editor) {
  if (!canHint(editor)) return;
  const { boardAtStake: board, hints, costs } = editor.run;
  if (board && costs) {
    const warning = t("hint.warning", {
      nth: hints + 1,
      board: t(`board_name.${board}`),
      seconds: costs.hint_ms / 1000,
    });
    if (!(await confirmed(t("hint.confirm"), warning, t("hint.take")))) return;
  }
  await loadHintWords();
  if (canHint(editor)) editor.run.assist("hint");
}
