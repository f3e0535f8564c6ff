// The home page: Race now first, then what a returning player has going, then every other way to play.

import { miniGrid } from "../grid/mini-grid.js";
import { flatten } from "../grid/rules.js";
import { sizeButtons, usualDifficulty } from "../grid/sizes.js";
import { leaguesCard } from "../league/list.js";
import { doWithout, get } from "../site/api.js";
import { dailyPage } from "../site/dailies.js";
import { identity } from "../site/identity.js";
import { rich, t } from "../site/language.js";
import { openNewRoom, openSolo, usualShape } from "../site/open-room.js";
import { prefer, preferences } from "../site/preferences.js";
import { loadSite, serverNow } from "../site/server-time.js";
import { button, linkButton, select, withInput } from "../view/controls.js";
import { dayTurn } from "../view/day-turn.js";
import { h } from "../view/dom.js";
import { variantNames } from "../view/format.js";
import { frame, heading } from "../view/frame.js";
import { nameField } from "../view/name-field.js";
import { languageField } from "../view/preference-fields.js";
import { loadFresh } from "../view/refresh.js";
import { show } from "../view/screen.js";
import { segments } from "../view/segments.js";
import { liveStreak, streakWarning } from "../view/streak.js";
import { codeBox } from "./code-box.js";
import { ownRoomCards, roomRow } from "./own-rooms.js";
import { tallies } from "./tallies.js";
import { loadOwnDay, todaysDaily } from "./today.js";
import { unfinishedCard } from "./unfinished.js";
import { nextStartAt, upcoming } from "./upcoming.js";

const LISTS_EVERY_MS = 10_000;
/** The profile lists all. */
const MOST_LISTED = 3;
/** A puzzle half solved, to show what one looks like. */
const SAMPLE = { grid: ["1..1..", ".100.0", ".0..1.", ".....1", "1....0", "...1.."], unique_lines: true, signs: [] };
const SAMPLE_PLAYED = ["110100", "110010", "001.1.", "0....1", "1....0", "...1.."];
/** @type {[number, string][]} */
const QUICK_SIZES = [6, 8, 10].map((side) => [side, `${side}×${side}`]);

/** A list that cannot be loaded is null, so that the rest of the page still works. */
async function loadLists() {
  /** @type {[Wire.RoomList | null, Wire.TournamentList | null]} */
  const [rooms, tournaments] = await Promise.all([get("rooms").catch(doWithout), get("tournaments").catch(doWithout)]);
  return { rooms: rooms?.rooms ?? null, tournaments: tournaments?.tournaments ?? null };
}

async function loadOwn() {
  /** @type {Promise<[Wire.Me | null, Wire.Profile | null]>} */
  const player = Promise.all([identity && get("me").catch(doWithout), identity && get("me/profile").catch(doWithout)]);
  const [site, [me, profile], classic, mini] = await Promise.all([
    loadSite(),
    player,
    loadOwnDay("classic"),
    loadOwnDay("mini"),
  ]);
  return { site, me, profile, classic, mini };
}

/** @typedef {Awaited<ReturnType<typeof loadOwn>>} Own */

export async function open() {
  const [own, lists] = await Promise.all([
    loadFresh(loadOwn, ({ site }) => site.day_ends_at),
    loadFresh(loadLists, ({ tournaments }) => nextStartAt(tournaments ?? []), LISTS_EVERY_MS),
  ]);
  show(() =>
    frame(
      [
        hero(own),
        h(
          "div.cards.going",
          own.profile && [unfinishedCard(own.profile, MOST_LISTED), ownRoomCards(own.profile, MOST_LISTED)],
        ),
        h(
          "div.cards",
          own.profile && leaguesCard(own.profile.leagues),
          dailyCard(own, "mini"),
          dailyCard(own, "classic"),
          friendsCard(),
          soloCard(),
          tournamentCard(lists.tournaments, own.site),
          watchCard(lists),
          groupsCard(),
        ),
        h("div.spread.small-print", languageField(), h("a", { href: "privacy" }, t("privacy.title"))),
      ],
      { wide: true },
    ),
  );
}

/** @param {Own} own */
function hero(own) {
  const { me } = own;
  const pitch = rich("home.pitch", { link: (text) => h("a", { href: "learn" }, text) });
  const rating = me?.rating ? `${me.rating.value}${me.rating.provisional ? "?" : ""}` : "–";
  return h(
    "section.hero",
    miniGrid(SAMPLE, flatten(SAMPLE_PLAYED)),
    identity ? heading(t("home.ready", { name: identity.name })) : heading(t("home.title"), pitch),
    me &&
      tallies({
        "rating.title": rating,
        "streak.label": Math.max(streakOf(own, "classic"), streakOf(own, "mini")),
        "column.solved": me.solved,
      }),
    h(
      "div.go",
      linkButton(t("action.race_now"), `race?size=${preferences.quickSize}`, "primary"),
      segments(t("home.race_size"), QUICK_SIZES, preferences.quickSize, (quickSize) => prefer({ quickSize })),
      codeBox(),
    ),
  );
}

/** After midnight, what is loaded may be out of date. @param {Own} own @param {Wire.DailyKind} kind */
function streakOf(own, kind) {
  const { history } = own[kind];
  return history && serverNow() < own.site.day_ends_at ? liveStreak(history) : 0;
}

/** @param {View} title @param {View} aside a secondary link, beside the title @param {View} content */
const modeCard = (title, aside, content) => h("section.card.stack", h("div.spread", h("h2", title), aside), content);

/** @param {Own} own @param {Wire.DailyKind} kind */
function dailyCard(own, kind) {
  const { site } = own;
  const { status, label, act, solved } = todaysDaily({ site, ...own[kind] }, kind);
  const streak = streakOf(own, kind);
  const earlier = h(
    "a",
    { href: dailyPage(kind) },
    kind === "mini" ? t("home.earlier_minis") : t("daily.earlier_days"),
  );
  return h(
    "section.card.stack",
    h(
      "div.spread",
      h(
        "div.about",
        h("h2", t("daily.title", { kind }), streak ? [" ", h("span.tag", t("streak.days", { count: streak }))] : null),
        h(
          "small.muted",
          [status, " ", kind === "classic" ? dayTurn(site) : !status && t("home.mini_about")],
          " ",
          earlier,
        ),
      ),
      button(label, act, { class: !solved && "tinted" }),
    ),
    streakWarning(own[kind].history, site, kind),
  );
}

const friendsCard = () =>
  modeCard(
    t("home.friends"),
    button(t("home.host_only"), () => openNewRoom("race", { ...usualShape(), ranked: false }, "?watch"), {
      class: "plain",
    }),
    h(
      "form.start",
      { onsubmit: () => openNewRoom("race", usualShape()) },
      nameField() || h("p.muted", rich("home.playing_as", { name: h("a", { href: "me" }, h("bdi", identity?.name)) })),
      h("button.tinted", t("home.race_friends")),
    ),
  );

const groupsCard = () =>
  modeCard(
    t("home.groups"),
    null,
    h("div.actions", linkButton(t("leagues.start"), "leagues"), linkButton(t("sheet.page"), "worksheets")),
  );

function soloCard() {
  const { width, variant } = usualShape();
  const onchange = withInput(({ value }) => prefer({ variant: /** @type {Wire.Variant} */ (value) }));
  return modeCard(
    t("mode.solo"),
    h(
      "div.row",
      button(t("home.more"), () => openSolo(usualShape(), "?setup"), { class: "plain" }),
      select(variantNames(), { "aria-label": t("setting.variant"), value: variant, onchange }),
    ),
    sizeButtons((side) => openSolo({ width: side, variant }), {
      width,
      height: width,
      difficulty: usualDifficulty(width),
    }),
  );
}

/** @param {Wire.Tournament[] | null} tournaments @param {Wire.SiteInfo} site */
const tournamentCard = (tournaments, site) =>
  modeCard(
    t("mode.tournament"),
    linkButton(t("home.tournaments"), "tournaments", "plain"),
    tournaments?.length
      ? upcoming(tournaments[0], site)
      : h("p.muted", tournaments ? t("home.no_tournament") : t("home.not_loaded")),
  );

/** @param {Awaited<ReturnType<typeof loadLists>>} lists */
function watchCard({ rooms, tournaments }) {
  const running = (tournaments ?? []).filter(({ phase, outcome }) => phase !== "lobby" && !outcome);
  const others = (rooms ?? []).filter((room) => !running.some(({ code }) => code === room.code));
  const watch = (/** @type {string | null} */ code) => linkButton(t("action.watch"), `r/${code}?watch`);
  const items = [
    ...running.map(({ code, entrants }) =>
      h(
        "li.spread",
        h("p.about", t("home.the_tournament"), h("small.muted", t("count.entrants", { count: entrants }))),
        h("div.row.small", watch(code)),
      ),
    ),
    ...others.map((room) =>
      roomRow(
        room,
        !room.cannot_watch && watch(room.code),
        !room.cannot_play && linkButton(t("action.join"), `r/${room.code}`),
      ),
    ),
  ];
  return modeCard(
    t("home.public_rooms"),
    button(t("home.open_public"), () => openNewRoom("race", { ...usualShape(), public: true }), { class: "plain" }),
    items.length ? h("ul.rows", items) : h("p.muted", rooms ? t("home.no_rooms") : t("home.not_loaded")),
  );
}
