// The page at a league's link: its tables for a member, and the way in for anyone else.
import { loadOwnDay, todaysDaily } from "../pages/today.js";
import { call, get, Refused } from "../site/api.js";
import { identity } from "../site/identity.js";
import { t } from "../site/language.js";
import { loadSite, serverNow } from "../site/server-time.js";
import { takeName } from "../site/sign-up.js";
import { button } from "../view/controls.js";
import { dayTurn } from "../view/day-turn.js";
import { h } from "../view/dom.js";
import { day } from "../view/format.js";
import { card, deadEnd, frame, heading } from "../view/frame.js";
import { nameField } from "../view/name-field.js";
import { keepFresh } from "../view/refresh.js";
import { show } from "../view/screen.js";
import { segments } from "../view/segments.js";
import { leagueFacts } from "./list.js";
import { inviteCard, membersCard } from "./members.js";
import { headToHeadCard, weekCard, winnersCard } from "./standings.js";
import { copyButton, daysAfter, dayTable } from "./tables.js";

/** @import { Change } from "./members.js" */
/** @import { OpenDay } from "./tables.js" */

const REFRESH_EVERY_MS = 30_000;

/** @type {OpenDay} */
let chosenDay = "today";

/** For `catch`: null for a league that is private or gone, but not for a failure that may pass. @param {unknown} error */
function unlessShut(error) {
  if (error instanceof Refused && !error.mayPass) return null;
  throw error;
}

/** `league` is null for someone who is no member, and `invite` too if the link admits nobody. @param {string} code */
async function load(code) {
  /** @type {[Wire.SiteInfo, Wire.League | null]} */
  const [site, league] = await Promise.all([loadSite(), identity && get(`leagues/${code}`).catch(unlessShut)]);
  /** @type {Wire.LeagueSummary | null} */
  const invite = league ? null : await get(`leagues/${code}/invite`).catch(unlessShut);
  return { site, league, invite, own: league && (await loadOwnDay(league.kind)) };
}

/** @param {string} addressed */
export async function open(addressed) {
  let code = addressed;
  /** @type {Awaited<ReturnType<typeof load>>} */
  let data;
  let [asked, shown] = [0, 0];

  async function refresh() {
    const turn = ++asked;
    const fresh = await load(code);
    // A slow answer from before a change must not undo it.
    if (turn < shown) return;
    [data, shown] = [fresh, turn];
    // A member who came by an old link gets the present one, for their bookmark.
    code = fresh.league?.code ?? code;
    history.replaceState(null, "", `l/${code}`);
  }

  /** @type {Change} */
  async function change(method, path, body) {
    try {
      await call(method, `leagues/${code}${path}`, body);
    } finally {
      // A refusal may mean that the page is out of date.
      await refresh();
    }
  }

  await refresh();
  keepFresh(refresh, () => data.site.day_ends_at, REFRESH_EVERY_MS);
  show(() => {
    const { site, league, invite, own } = data;
    if (league && own) return leagueView(league, { site, ...own }, change);
    if (invite) return doorView(invite, () => takeName().then(() => change("POST", "/members")));
    return deadEnd(t("league.missing"), t("reason.no_such_league"));
  });
}

/** @param {Wire.LeagueSummary} invite @param {() => unknown} join */
const doorView = (invite, join) =>
  frame(
    h(
      "form.centred.stack",
      { onsubmit: join },
      heading(t("league.join_title", { name: invite.name }), leagueFacts(invite.kind, invite.member_count)),
      h("p", t("league.join_text")),
      nameField(),
      h("button.primary", t("action.join")),
    ),
  );

/** @param {Wire.League} league @param {import("../pages/today.js").Day} own @param {Change} change */
function leagueView(league, own, change) {
  const { site } = own;
  const { name, kind, members } = league;
  const today = todaysDaily(own, kind);
  const hasGhosts = !today.status && league.today.length > 0 && serverNow() < site.day_ends_at;
  const isAlone = members.length === 1;
  return frame([
    heading(name, leagueFacts(kind, members.length)),
    isAlone && inviteCard(league, site),
    h(
      "div.stack",
      button(today.label, today.act, { class: !today.solved && "primary" }),
      h("small.muted", dayTurn(site), " ", !today.solved && today.status, hasGhosts && t("league.ghosts")),
    ),
    dayCard(league, site),
    weekCard(league),
    headToHeadCard(league),
    winnersCard(league),
    !isAlone && inviteCard(league, site),
    membersCard(league, change),
  ]);
}

/** The date is named, since a member in another time zone may have another. @param {Wire.League} league
 * @param {Wire.SiteInfo} site */
function dayCard(league, site) {
  /** @type {[OpenDay, string][]} */
  const days = [
    ["today", t("league.today")],
    ["yesterday", t("league.yesterday")],
  ];
  const date = chosenDay === "today" ? league.date : daysAfter(league.date, -1);
  return card(
    day(date),
    segments(t("league.day"), days, chosenDay, (other) => {
      chosenDay = other;
    }),
    dayTable(league, chosenDay),
    copyButton(league, chosenDay, site),
  );
}
