// Tournaments to come and past, and the way to hold one's own. With `?series=`, a club's past ones.

import { get } from "../site/api.js";
import { t } from "../site/language.js";
import { openNewRoom } from "../site/open-room.js";
import { loadSite } from "../site/server-time.js";
import { button } from "../view/controls.js";
import { h } from "../view/dom.js";
import { moment } from "../view/format.js";
import { card, frame, heading } from "../view/frame.js";
import { nameField } from "../view/name-field.js";
import { loadFresh } from "../view/refresh.js";
import { show } from "../view/screen.js";
import { nextStartAt, upcoming } from "./upcoming.js";

const PAGE_SIZE = 20;
const REFRESH_MS = 15_000;

export async function open() {
  const series = new URLSearchParams(location.search).get("series");
  /** @type {Map<string, Wire.Tournament>} */
  const past = new Map();
  let hasEarlier = true;
  const latestFirst = () => [...past.values()].sort((a, b) => b.starts_at - a.starts_at);

  /** @param {number} [before] */
  async function loadPast(before) {
    /** @type {Wire.TournamentList} */
    const { tournaments } = await get("tournaments/past", { series, before, limit: PAGE_SIZE });
    for (const tournament of tournaments) past.set(tournament.id, tournament);
    if (before || past.size <= PAGE_SIZE) hasEarlier = tournaments.length === PAGE_SIZE;
  }

  async function load() {
    /** @type {[Wire.TournamentList, Wire.SiteInfo, unknown]} */
    const [{ tournaments }, site] = await Promise.all([get("tournaments"), loadSite(), loadPast()]);
    return { tournaments, site };
  }

  const current = await loadFresh(load, ({ tournaments }) => nextStartAt(tournaments), REFRESH_MS);
  const item = (/** @type {Wire.Tournament} */ { id, title, starts_at: startsAt, outcome, entrants }) =>
    h(
      "li.spread",
      h("a", { href: `tournaments/${id}` }, title && [h("bdi", title), " · "], moment(startsAt)),
      h("span.muted", outcome === "not_held" ? t("tournaments.not_held") : t("count.entrants", { count: entrants })),
    );
  show(() =>
    frame([
      heading(series ? t("tournaments.of_club") : t("tournaments.title"), t("tournaments.about")),
      !series && [
        current.tournaments.map((tournament) => card(null, upcoming(tournament, current.site))),
        card(
          t("tournaments.own"),
          h("p", t("tournaments.own_text")),
          nameField(),
          button(t("tournaments.make"), () => openNewRoom("tournament")),
          button(t("knockout.make"), () => openNewRoom("tournament", { format: "knockout" }, "?watch")),
        ),
      ],
      card(
        t("tournaments.past"),
        past.size ? h("ul.rows", latestFirst().map(item)) : h("p.muted", t("tournaments.none")),
        hasEarlier && button(t("tournaments.earlier"), () => loadPast(latestFirst().at(-1)?.starts_at)),
      ),
    ]),
  );
}
