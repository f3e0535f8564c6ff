// A room on a classroom's wall: how to join, who has, how far everyone is, and the podium. All fits on one screen.

import { miniGrid } from "../../grid/mini-grid.js";
import { flatten } from "../../grid/rules.js";
import { rich, t } from "../../site/language.js";
import { goTo } from "../../site/navigation.js";
import { button, iconButton, primary } from "../../view/controls.js";
import { confirmed } from "../../view/dialog.js";
import { h } from "../../view/dom.js";
import { dotted, puzzleName } from "../../view/format.js";
import { heading } from "../../view/frame.js";
import { timeUntil } from "../../view/live-clock.js";
import { podium } from "../../view/podium.js";
import { localWarning } from "../parts/invite.js";
import { timeLeft } from "../parts/lanes.js";
import { openMenu } from "../parts/menu.js";
import { settingsButton } from "../parts/next-round.js";
import { pastRoundsButton, roundWinText } from "../parts/results.js";
import { cutText, roundName } from "../parts/round-name.js";
import { seatButton } from "../parts/seats.js";
import { tournamentWinText } from "../parts/standings.js";
import {
  andMore,
  breakCountdown,
  fitted,
  nameCards,
  racerCard,
  resultRows,
  rowCards,
  tileAspect,
  unlistedRacers,
} from "./full-screen.js";
import { byProgress, delayText, roundClock, waitingNote } from "./view.js";

/** As many as a race seats. More could not be read from the back. */
const MOST_SHOWN = 100;
/** With more racers, a grid goes beside its name, which leaves the name more room. */
const MOST_UPRIGHT = 8;

/** @param {Room} room */
export function page(room) {
  const { phase, round_id: roundId } = room.state;
  const view = { lobby: lobbyView, countdown: countdownView, racing: raceView, results: resultsView }[phase];
  return h("main.full-screen.projector", { key: `${roundId} ${phase}` }, view(room));
}

/** @param {Room} room @param {string} title @param {View[]} facts @param {View} [more] */
function bar(room, title, facts, more) {
  const shown = [...facts, delayText(room.state)].filter(Boolean);
  const canGrow = document.fullscreenEnabled && !document.fullscreenElement;
  return h(
    "header",
    heading(title, shown.length > 0 && shown.map((fact, index) => [index > 0 && " · ", fact])),
    more,
    canGrow && iconButton("expand", t("projector.full_screen"), () => document.documentElement.requestFullscreen()),
    iconButton("menu", t("menu.title"), () => void openMenu(room)),
    iconButton("close", t("projector.close"), () => goTo(`r/${room.code}?watch`)),
  );
}

/** The code in two halves, which are easier to copy by eye. @param {string} code */
const codeText = (code) => h("b.code", { translate: "no" }, h("span", code.slice(0, 4)), h("span", code.slice(4)));

/** Whether the code on the wall would give a newcomer a round to play. @param {Room} room */
const isOpen = ({ byWatchLink, offers, state: { settings, tournament } }) =>
  offers.shared && !byWatchLink && !settings.locked && (tournament?.stayed === undefined || tournament.over);

/** For whoever comes late. @param {Room} room */
const smallCode = (room) => isOpen(room) && rich("projector.join", { code: codeText(room.code) });

/** A tournament with a start time starts by itself. @param {Room} room @param {string} label */
function startButton(room, label) {
  if (!room.isHost || room.state.tournament?.next_starts_at) return null;
  const anyone = room.everyone.some((seat) => seat.connected);
  return primary(anyone ? label : t("race.no_players"), () => room.start(), { disabled: !anyone });
}

/** @param {Room} room */
function lobbyView(room) {
  const { settings, tournament, entrants, next_puzzle: pasted } = room.state;
  // The latest to arrive are those who look for their name.
  const seats = room.everyone.slice(-MOST_SHOWN);
  const at = tournament?.next_starts_at;
  const facts = [
    t("count.players", { count: entrants }),
    !tournament && puzzleName(pasted ?? settings),
    settings.teams > 0 && t("team.terms", { teams: settings.teams }),
    at && rich("tournament.starts_in", { clock: timeUntil(at) }),
    settings.locked && t("terms.locked"),
    andMore(entrants - seats.length),
  ];
  const address = h("b", room.site.base_url.replace(/^https:\/\/|^http:\/\/|\/$/g, ""));
  return [
    bar(room, settings.title ?? t(tournament ? "mode.tournament" : "mode.race"), facts, [
      room.isHost && settings.teams > 1 && button(t("team.deal"), () => room.socket.ask({ type: "deal_teams" })),
      room.isHost && settingsButton(room),
      startButton(room, t("action.start")),
    ]),
    h(
      "div.halves",
      isOpen(room) &&
        h(
          "section.joining",
          h("p", rich("projector.go_to", { address })),
          codeText(room.code),
          h("img", { src: `api/rooms/${room.code}/qr.svg`, alt: t("invite.qr_alt") }),
          localWarning(room),
        ),
      seats.length
        ? nameCards(room, seats, (seat) => seatButton(room, seat))
        : h("p.nobody.muted", t("projector.nobody")),
    ),
  ];
}

/** @param {Room} room */
function countdownView(room) {
  const { terms, starts_at: startsAt } = room.state;
  return [
    bar(room, roundName(room.state), [terms && puzzleName(terms), smallCode(room)]),
    h("p.countdown", startsAt && timeUntil(startsAt)),
  ];
}

/** The class can see the screen, so it shows no digit that was played, whoever is signed in.
 * @param {Wire.Puzzle} puzzle @param {string[]} rows */
function coveredGrid(puzzle, rows) {
  const givens = flatten(puzzle.grid);
  return miniGrid(
    puzzle,
    flatten(rows).map((digit, cell) => (digit === givens[cell] ? digit : "#")),
  );
}

/** @param {Room} room */
function raceView(room) {
  const { state } = room;
  const { puzzle, terms, settings } = state;
  const racers = state.roster ? room.everyone.filter((seat) => seat.status !== "waiting") : room.racers;
  const shown = racers.sort(byProgress).slice(0, MOST_SHOWN);
  const done = racers.filter((seat) => seat.status === "finished").length;
  const unlisted = unlistedRacers(room, racers.length);
  // Of a large tournament, the server sends only the leaders' grids.
  const gridsOf = shown.every((seat) => room.seatOf(seat.id)) && puzzle;
  const upright = shown.length <= MOST_UPRIGHT && gridsOf;
  const tile = (/** @type {Wire.Seat} */ seat) =>
    racerCard(
      room,
      seat,
      gridsOf && coveredGrid(gridsOf, room.grids[seat.id] ?? gridsOf.grid),
      h("b.rank", 1 + shown.findIndex((other) => byProgress(other, seat) === 0)),
    );
  const endRound = async () => {
    const label = t("menu.end_round");
    if (await confirmed(t("menu.confirm", { action: label }), t("menu.end_round_text"), label)) {
      await room.socket.ask({ type: "end_round" });
    }
  };
  const facts = [
    terms && puzzleName(terms),
    racers.length > 1 && unlisted <= 0 && t("projector.done", { count: done, total: racers.length }),
    cutText(state),
    timeLeft(room),
    andMore(racers.length + unlisted - shown.length),
    smallCode(room),
  ];
  return [
    bar(room, dotted(settings.title, roundName(state)), facts, [
      roundClock(room),
      room.isHost && button(t("menu.end_round"), endRound),
    ]),
    waitingNote(room),
    fitted(t("race.lanes"), shown.map(tile), upright ? tileAspect(upright) : 3.4, upright ? "upright" : "sideways"),
  ];
}

/** @param {Room} room */
function resultsView(room) {
  const { state } = room;
  const { tournament, settings } = state;
  const rows = resultRows(state).slice(0, MOST_SHOWN);
  const countdown = breakCountdown(state);
  if (countdown) {
    const title = dotted(settings.title, t("tournament.standings"));
    return [bar(room, title, [smallCode(room)], h("p.clock", countdown)), rowCards(rows)];
  }
  const title = tournament ? tournamentWinText(tournament) : roundWinText(room) || t("results.nobody");
  const steps = rows.filter((row) => row.hasStep).slice(0, 3);
  // Whoever has joined since the round looks for their name too.
  const newcomers = state.players
    .filter((seat) => !tournament && seat.status === "waiting")
    .map((player) => ({ rank: null, player, figure: "–", hasStep: false }));
  const company = [...rows, ...newcomers].map((row) => row.player);
  const rest = [...rows.filter((row) => !steps.includes(row)), ...newcomers];
  return [
    bar(
      room,
      title,
      [!tournament && dotted(settings.title, roundName(state)), smallCode(room)],
      [
        pastRoundsButton(room),
        room.isHost && settingsButton(room),
        startButton(room, tournament ? t("tournament.next_one") : t("round.next")),
      ],
    ),
    h(
      "div.halves",
      podium(steps, (step) => step.figure),
      rest.length > 0 && rowCards(rest, company),
    ),
  ];
}
