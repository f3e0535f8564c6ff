// A room on a transparent background, for a stream's browser source. It shows no link, and since nobody is there to press
// a button, it recovers from everything by itself.

import { miniGrid } from "../../grid/mini-grid.js";
import { flatten } from "../../grid/rules.js";
import { rich, t } from "../../site/language.js";
import { h } from "../../view/dom.js";
import { dotted } from "../../view/format.js";
import { timeUntil } from "../../view/live-clock.js";
import { show } from "../../view/screen.js";
import { Room } from "../model/room.js";
import { timeLeft } from "../parts/lanes.js";
import { roundWinText } from "../parts/results.js";
import { cutText, roundName } from "../parts/round-name.js";
import { tournamentWinText } from "../parts/standings.js";
import {
  breakCountdown,
  fitted,
  nameCards,
  racerCard,
  resultRows,
  rowCards,
  tileAspect,
  unlistedRacers,
} from "./full-screen.js";
import { commentary, delayText, leaderText, liveText, roundClock, waitingNote } from "./view.js";

const REJOIN_EVERY_MS = 5000;

/** @param {string} code */
export function open(code) {
  document.documentElement.classList.add("overlay");
  const room = Object.assign(new Room(code, "spectator"), { byWatchLink: true });
  room.enter();
  setInterval(() => room.socket.closeCode && room.enter(), REJOIN_EVERY_MS);
  show(() => h("main.full-screen", overlayView(room)));
}

/** @param {View} title @param {View[]} rest */
const banner = (title, ...rest) => h("header.card", h("h1", title), rest);

/** @param {Room} room */
function overlayView(room) {
  const { refusal, joined, keepsFailing } = room.socket;
  if (refusal?.message) return banner(refusal.message);
  // Old grids under a running clock would pass for a live race.
  if (!joined && keepsFailing) return banner(t("overlay.no_connection"));
  if (!room.arrived) return banner(t("room.joining"));
  const { state } = room;
  const { phase, puzzle, tournament, settings, starts_at: startsAt } = state;
  const about = (/** @type {unknown[]} */ ...facts) => h("p.muted", dotted(...facts, delayText(state)));
  const countdown = breakCountdown(state);
  if (countdown) return [banner(countdown, about(settings.title)), rowCards(resultRows(state))];
  if (!puzzle) {
    const at = phase === "countdown" ? startsAt : tournament?.next_starts_at;
    const title = at ? rich("overlay.starting_in", { clock: timeUntil(at) }) : t("overlay.waiting");
    const entrants = t("count.players", { count: state.entrants });
    return [banner(title, about(settings.title, entrants)), nameCards(room, room.seats)];
  }
  if (tournament?.over) return [banner(tournamentWinText(tournament), about()), rowCards(resultRows(state))];
  const racers = room.racers.map((seat) =>
    racerCard(room, seat, miniGrid(puzzle, flatten(room.grids[seat.id] ?? puzzle.grid))),
  );
  const isDuel = racers.length === 2;
  const unlisted = unlistedRacers(room, racers.length);
  const left = timeLeft(room);
  return [
    phase === "racing"
      ? banner(
          leaderText(room) || liveText(state),
          about(
            settings.title,
            tournament && roundName(state),
            cutText(state),
            unlisted > 0 && t("overlay.leaders", { count: racers.length, total: racers.length + unlisted }),
          ),
          left && h("p.muted", left),
          roundClock(room),
        )
      : banner(roundWinText(room) || t("overlay.round_over"), about(settings.title)),
    waitingNote(room),
    h(
      "div.racers",
      fitted(t("race.lanes"), racers, tileAspect(puzzle), isDuel ? "upright duel" : "upright"),
      isDuel && h("p.versus.card", t("knockout.versus")),
    ),
    commentary(room),
  ];
}
