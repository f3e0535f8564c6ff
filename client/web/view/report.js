// Telling the operator about a player.
import { post } from "../site/api.js";
import { t } from "../site/language.js";
import { takeName } from "../site/sign-up.js";
import { field, linkButton, withFields } from "./controls.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { toast } from "./notices.js";

const NOTE_CHARACTERS = 500;

/** Someone who only looks at the boards is signed up first. @param {Wire.NewReport} report */
export async function sendReport(report) {
  await takeName();
  await post("reports", report);
}

/** @param {Wire.BoardEntry} entry @param {string} name as the board shows it */
export async function openRowOptions({ player, round_id: roundId }, name) {
  let sent = false;
  await openDialog(name, (close) => {
    const onsubmit = withFields(async ({ reason, note }) => {
      const why = /** @type {Wire.ReportReason} */ (reason);
      await sendReport({ player: player.id, reason: why, note, ...(roundId && { round_id: roundId }) });
      sent = true;
      close();
    });
    /** @param {Wire.ReportReason} value */
    const choice = (value) =>
      h("label.check", h("input", { type: "radio", name: "reason", value, required: true }), t(`report.why.${value}`));
    return [
      roundId && linkButton(t("report.watch_replay"), `replay/${roundId}?review=${player.id}`, "tinted"),
      h(
        "form.stack",
        { onsubmit },
        h("fieldset", h("legend", t("report.title")), choice("name"), choice("cheating")),
        field(t("report.note"), h("textarea", { name: "note", rows: 2, maxlength: NOTE_CHARACTERS })),
        h("button", t("report.send")),
      ),
    ];
  });
  if (sent) toast(t("report.sent"));
}
