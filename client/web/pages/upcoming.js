// A tournament of the server's own that is running or still to come.
import { serverNow } from "../site/server-time.js";
import { linkButton } from "../view/controls.js";
import { h } from "../view/dom.js";
import { count, dotted, moment } from "../view/format.js";
import { timeUntil } from "../view/live-clock.js";

/** @param {Wire.Tournament} tournament */
export function upcoming({ code, starts_at: startsAt, entrants, rounds }) {
  const running = startsAt <= serverNow();
  const facts = [
    `${moment(startsAt)} your time`,
    count(rounds.length, "round"),
    entrants && count(entrants, "entrant"),
  ];
  return h(
    "div.spread",
    h(
      "div.about",
      h("p", running ? "On now. You can still join." : ["Starts in ", h("strong", timeUntil(startsAt))]),
      h("small.muted", dotted(...facts), code && [" · ", h("a", { href: "api/tournaments.ics" }, "Calendar feed")]),
    ),
    code && linkButton(running ? "Join now" : "Enter lobby", `r/${code}`, "tinted"),
  );
}
