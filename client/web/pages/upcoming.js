// A tournament that is running or still to come.
import { rich, t } from "../site/language.js";
import { serverNow } from "../site/server-time.js";
import { calendarButton } from "../view/calendar-button.js";
import { linkButton } from "../view/controls.js";
import { h } from "../view/dom.js";
import { dotted, moment } from "../view/format.js";
import { timeUntil } from "../view/live-clock.js";

/** When the first of these that has not begun is due. @param {Wire.Tournament[]} tournaments */
export const nextStartAt = (tournaments) =>
  Math.min(
    ...tournaments
      .filter(({ phase }) => phase === "lobby" || phase === "countdown")
      .map((tournament) => tournament.starts_at),
  );

/** A club's has no code here, and so no way in. @param {Wire.Tournament} tournament @param {Wire.SiteInfo} site */
export function upcoming({ code, starts_at: startsAt, entrants, rounds }, site) {
  const running = startsAt <= serverNow();
  const onNow = code ? t("upcoming.on_now") : t("upcoming.on_now_club");
  const facts = [
    t("upcoming.your_time", { moment: moment(startsAt) }),
    t("count.rounds", { count: rounds.length }),
    entrants && t("count.entrants", { count: entrants }),
  ];
  return h(
    "div.spread.wrap",
    h(
      "div.about",
      h("p", running ? onNow : rich("tournament.starts_in", { clock: h("strong", timeUntil(startsAt)) })),
      h("small.muted", dotted(...facts), code && [" · ", calendarButton(site, null, { class: "link" })]),
    ),
    code && linkButton(running ? t("upcoming.join") : t("upcoming.lobby"), `r/${code}`, "tinted"),
  );
}
