// What someone sees at a room's link before they are in: the form that asks a newcomer's name, or why they cannot come in.

import { t } from "../site/language.js";
import { goTo } from "../site/navigation.js";
import { linkButton } from "../view/controls.js";
import { h } from "../view/dom.js";
import { dotted, puzzleName } from "../view/format.js";
import { deadEnd, frame, heading } from "../view/frame.js";
import { nameField } from "../view/name-field.js";

/** A daily can be watched only by those who have solved it, which the summary does not tell.
 * @param {Wire.RoomSummary} summary */
const mayWatch = ({ cannot_watch: barrier, mode }) => !barrier && mode !== "daily";

/** @param {Wire.RoomSummary} summary @param {() => unknown} join */
export function doorView(summary, join) {
  const { code, host, mode, settings, terms, connected, phase } = summary;
  const invitation = host ? t("door.join_host", { name: host.name, mode }) : t("door.join", { mode });
  const facts = [
    !settings.rounds && puzzleName((phase === "racing" && terms) || settings),
    settings.teams > 0 && t("team.terms", { teams: settings.teams }),
    t("door.here", { count: connected }),
    phase === "racing" && settings.format !== "knockout" && t("door.round_on"),
  ];
  return frame(
    h(
      "form.centred.stack",
      { onsubmit: join },
      heading(settings.title ?? invitation, dotted(settings.title && invitation, ...facts)),
      nameField(),
      settings.names === "generated" && h("p.muted", t("door.generated")),
      h("button.primary", t("action.join")),
      mayWatch(summary) && linkButton(t("door.just_watch"), `r/${code}?watch`, "plain"),
    ),
  );
}

/** Offers the other role, if that is open. @param {Wire.RoomSummary} summary @param {Wire.Barrier} barrier */
export function barredView(summary, barrier) {
  const link = (/** @type {string} */ label, query = "") => ({
    label,
    act: () => goTo(`r/${summary.code}${query}`),
  });
  const instead = mayWatch(summary)
    ? link(t("action.watch"), "?watch")
    : !summary.cannot_play && link(t("action.take_seat"));
  const ownRace = barrier === "quick_race" && { label: t("action.race_now"), act: () => goTo("race") };
  return deadEnd(t(`barrier.${barrier}.title`), t(`barrier.${barrier}.text`), ownRace || instead);
}
