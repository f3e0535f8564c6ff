// The player's leagues, as a list.
import { t } from "../site/language.js";
import { h } from "../view/dom.js";
import { dotted } from "../view/format.js";
import { card } from "../view/frame.js";

/** @param {Wire.DailyKind} kind @param {number} count of members */
export const leagueFacts = (kind, count) => dotted(t("daily.title", { kind }), t("leagues.members", { count }));

/** @param {Wire.LeagueSummary} league */
const row = ({ code, name, kind, member_count: count }) =>
  h(
    "li.spread",
    h("p.about", h("a", { href: `l/${code}` }, h("bdi", name)), h("small.muted", leagueFacts(kind, count))),
  );

/** @param {Wire.LeagueSummary[]} leagues */
export const leaguesCard = (leagues) => leagues.length > 0 && card(t("leagues.yours"), h("ul.rows", leagues.map(row)));
