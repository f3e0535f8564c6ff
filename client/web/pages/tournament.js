// One tournament: its podium, its whole standings and its rounds' replays.

import { get } from "../site/api.js";
import { t } from "../site/language.js";
import { isRetained, loadSite } from "../site/server-time.js";
import { linkButton } from "../view/controls.js";
import { h } from "../view/dom.js";
import { dotted, moment, time } from "../view/format.js";
import { card, frame, heading } from "../view/frame.js";
import { podium, reachedText, roundList } from "../view/podium.js";
import { loadFresh } from "../view/refresh.js";
import { show } from "../view/screen.js";
import { PagedBoard } from "./paged-board.js";
import { nextStartAt, upcoming } from "./upcoming.js";

const REFRESH_MS = 15_000;

/** @param {string} id */
export async function open(id) {
  const board = new PagedBoard();
  async function load() {
    /** @type {[Wire.Tournament, Wire.SiteInfo, Wire.BoardPage]} */
    const [tournament, site, leaders] = await Promise.all([
      get(`tournaments/${id}`),
      loadSite(),
      get("boards/tournament", { id, limit: 3 }),
    ]);
    await (board.page.total ? board.reload() : board.load("tournament", { id }));
    return { tournament, site, leaders };
  }
  const data = await loadFresh(load, ({ tournament }) => nextStartAt([tournament]), REFRESH_MS);
  show(() => {
    const { tournament, site, leaders } = data;
    const { outcome, series, rounds, entrants, starts_at: startsAt, round_ids: roundIds } = tournament;
    const state = outcome === "not_held" ? t("tournament.not_held_why") : t("count.entrants", { count: entrants });
    const unranked = outcome ? entrants - board.page.total : 0;
    const whenEmpty = outcome
      ? entrants
        ? t("tournament.nobody_ranked")
        : t("tournament.nobody_played")
      : t("tournament.after_first");
    const isKnockout = tournament.format === "knockout";
    // A value on a knockout's board is a place.
    const reached = (/** @type {number} */ place) => {
      const round = tournament.fields.filter((field) => place <= field).length;
      return reachedText({ rounds: rounds.length, over: outcome !== null && !tournament.cut_short }, round, place > 1);
    };
    const values = isKnockout ? { column: t("knockout.reached"), format: reached } : undefined;
    return frame([
      heading(tournament.title ?? t(isKnockout ? "knockout.name" : "mode.tournament"), dotted(moment(startsAt), state)),
      tournament.cut_short && h("p.muted", t("tournament.cut_short")),
      outcome
        ? podium(leaders.entries, ({ value }) => (values?.format ?? time)(value))
        : card(null, upcoming(tournament, site)),
      outcome !== "not_held" &&
        card(
          t("tournament.standings"),
          board.view(whenEmpty, undefined, values),
          unranked > 0 && h("p.muted", t("tournament.not_ranked", { count: unranked })),
          board.page.total > 0 && h("p.muted", t(isKnockout ? "knockout.order" : "tournament.penalties_short")),
        ),
      card(t("tournament.rounds"), roundList(rounds, isRetained(startsAt, site) ? roundIds : [])),
      linkButton(t("tournament.others"), series === "daily" ? "tournaments" : `tournaments?series=${series}`, "plain"),
    ]);
  });
}
