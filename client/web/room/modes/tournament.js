// A tournament's lobby, its breaks and its podium.

import { rich, t } from "../../site/language.js";
import { goTo } from "../../site/navigation.js";
import { serverNow } from "../../site/server-time.js";
import { calendarButton } from "../../view/calendar-button.js";
import { button, linkButton, primary } from "../../view/controls.js";
import { confirmed } from "../../view/dialog.js";
import { h } from "../../view/dom.js";
import { dotted, moment, puzzleName } from "../../view/format.js";
import { card, dock, heading } from "../../view/frame.js";
import { timeUntil } from "../../view/live-clock.js";
import { roundList } from "../../view/podium.js";
import { inviteCard } from "../parts/invite.js";
import { settingsButton } from "../parts/next-round.js";
import { earlierRoundsCard, pastRoundsButton, roundActions } from "../parts/results.js";
import { roundName, sittingOutText } from "../parts/round-name.js";
import { seatList, takeSeatButton } from "../parts/seats.js";
import { standingsTable, tournamentPodium, tournamentWinText } from "../parts/standings.js";

/** How long a club's link opens on the podium before it becomes the lobby of the next tournament. */
const PODIUM_MS = 3_600_000;
const SERVER_SERIES = "daily";

/** @param {Room} room */
const tournamentOf = (room) => /** @type {Wire.TournamentState} */ (room.state.tournament);

/** @param {Room} room */
const isClub = (room) => tournamentOf(room).series !== SERVER_SERIES;

/** @param {Room} room */
const othersLink = (room) => (isClub(room) ? `tournaments?series=${tournamentOf(room).series}` : "tournaments");

/** @param {Room} room */
function scheduleCard(room) {
  const { settings } = room.state;
  const at = tournamentOf(room).next_starts_at;

  const unscheduled = room.isHost ? t("tournament.host_starts") : t("tournament.host_decides");
  return card(
    null,
    at
      ? [
          h("p.big", rich("tournament.starts_in", { clock: timeUntil(at) })),
          h("p.muted", t("tournament.schedule", { moment: moment(at), repeat: settings.repeat })),
        ]
      : h("p", unscheduled),
    roundList(settings.rounds ?? []),
    settings.format === "knockout" && h("p.footnote", t("knockout.repeats")),
    h(
      "div.row.even",
      at && calendarButton(room.site, isClub(room) ? room.code : null),
      room.isHost && [settingsButton(room), at && button(t("action.start_now"), () => startEarly(room, at))],
    ),
  );
}

/** @param {Room} room @param {number} scheduledAt */
async function startEarly(room, scheduledAt) {
  const consequence = t("tournament.early_text", { moment: moment(scheduledAt) });
  if (await confirmed(t("tournament.early_confirm"), consequence, t("tournament.early"))) await room.start();
}

/** Only one without a start time gets the large button. @param {Room} room */
const startDock = (room) =>
  room.isHost && !tournamentOf(room).next_starts_at && dock(primary(t("action.start_now"), () => room.start()));

/** @param {Room} room */
function notHeldNote(room) {
  const { not_held: notHeld, not_held_at: at } = tournamentOf(room);
  const link = h("a", { href: othersLink(room) }, isClub(room) ? t("tournament.past_link") : t("tournament.see_next"));
  const text = at ? t("tournament.not_held_at", { moment: moment(at) }) : t("tournament.last_not_held");
  return notHeld && h("p.warning", text, " ", link);
}

/** Lets the host choose whether to be an entrant. @param {Room} room */
function organiserRow(room) {
  if (!room.isHost) return null;
  const stepOut = async () => {
    await room.socket.ask({ type: "leave" });
    goTo(`r/${room.code}?watch`);
  };
  if (room.role === "player") return h("div.row.small", button(t("home.host_only"), stepOut));
  return h(
    "div.spread.wrap",
    !room.everyone.some((seat) => seat.id === room.state.host) && h("p.muted", t("tournament.not_playing")),
    takeSeatButton(room),
  );
}

/** @param {Room} room @param {View} [lastTime] */
export function lobby(room, lastTime) {
  const { entrants, settings } = room.state;
  const others = entrants - room.everyone.length;
  const isKnockout = settings.format === "knockout";
  return [
    heading(
      settings.title ?? t(isKnockout ? "knockout.name" : "mode.tournament"),
      t(isKnockout ? "knockout.about" : "tournament.about"),
    ),
    notHeldNote(room),
    scheduleCard(room),
    lastTime,
    isClub(room) && inviteCard(room),
    card(
      t("count.entrants", { count: entrants }),
      organiserRow(room),
      seatList(room),
      others > 0 && h("p.muted", t("tournament.and_more", { count: others })),
    ),
    earlierRoundsCard(room),
    pastRoundsButton(room),
    startDock(room),
  ];
}

/** @param {Room} room */
export function results(room) {
  const tournament = tournamentOf(room);
  if (!tournament.over) return breakView(room);
  const stale = tournament.not_held || serverNow() - (room.state.outcome?.closed_at ?? 0) > PODIUM_MS;
  const another = tournament.next_starts_at || isClub(room);
  return stale && another ? lobby(room, lastTimeCard(room)) : podiumView(room);
}

/** @param {Room} room */
function breakView(room) {
  const { round, you } = room.state;
  const tournament = tournamentOf(room);
  const { next_starts_at: at, plan } = tournament;
  const isKnockout = tournament.format === "knockout";
  const puzzle = plan[round] ? puzzleName(plan[round]) : t("round.next");
  const next = isKnockout ? dotted(roundName(room.state, round + 1), puzzle) : puzzle;
  const fate = isKnockout && you && (sittingOutText(room.state) || t("knockout.you_through"));
  return [
    heading(t("tournament.round_over", { round, rounds: tournament.rounds }), tournament.title),
    fate && h("p.big", { role: "status" }, fate),
    at && card(null, h("p.big", rich("tournament.next_in", { next, clock: timeUntil(at) }))),
    card(t("tournament.standings"), standingsTable(tournament, you?.id)),
  ];
}

/** @param {Room} room */
function lastTimeCard(room) {
  const tournament = tournamentOf(room);
  return card(
    tournament.starts_at
      ? t("tournament.last_time_at", { moment: moment(tournament.starts_at) })
      : t("tournament.last_time"),
    tournamentPodium(tournament),
    linkButton(t("tournament.full_standings"), `tournaments/${tournament.id}`),
  );
}

/** @param {Room} room */
function podiumView(room) {
  const tournament = tournamentOf(room);
  const { id, starts_at: startsAt, next_starts_at: nextAt, cut_short: cutShort, round_ids: played } = tournament;
  const dates = [
    startsAt && t("tournament.held", { moment: moment(startsAt) }),
    nextAt && [" ", rich("tournament.next_starts", { clock: timeUntil(nextAt) })],
  ];
  return [
    heading(tournamentWinText(tournament), dates),
    cutShort && h("p.warning", t("tournament.ended_early", { count: played.length })),
    tournamentPodium(tournament),
    card(t("tournament.standings"), standingsTable(tournament, room.state.you?.id)),
    roundActions(room),
    earlierRoundsCard(room),
    h(
      "div.row.even",
      linkButton(t("tournament.full_standings"), `tournaments/${id}`),
      linkButton(t("tournament.others"), othersLink(room)),
    ),
    (nextAt || room.isHost) && [h("h2", t("tournament.next_one")), scheduleCard(room)],
    startDock(room),
  ];
}
