// One tournament: its podium, its whole standings and its rounds' replays.
import { get } from "../site/api.js";
import { loadSite } from "../site/server-time.js";
import { linkButton } from "../view/controls.js";
import { count, moment } from "../view/format.js";
import { card, frame, heading } from "../view/frame.js";
import { podium, roundList } from "../view/podium.js";
import { show } from "../view/screen.js";
import { PagedBoard } from "./paged-board.js";
import { upcoming } from "./upcoming.js";

/** @param {string} id */
export async function open(id) {
  const board = new PagedBoard();
  /** @type {[Wire.Tournament, unknown]} */
  const [tournament] = await Promise.all([get(`tournaments/${id}`), loadSite()]);
  const { outcome, series, rounds, round_ids: roundIds } = tournament;
  if (roundIds.length) await board.load("tournament", { id });
  const leaders = board.page.entries;
  const state = outcome === "not_held" ? "not held: the server was down" : count(tournament.entrants, "entrant");
  show(() =>
    frame([
      heading("Tournament", `${moment(tournament.starts_at)} · ${state}`),
      outcome ? podium(leaders) : card(null, upcoming(tournament)),
      outcome !== "not_held" &&
        card("Standings", board.view(outcome ? "Nobody played." : "They appear after the first round.")),
      card("Rounds", roundList(rounds, roundIds)),
      linkButton("Other tournaments", series === "daily" ? "tournaments" : `tournaments?series=${series}`, "plain"),
    ]),
  );
}
