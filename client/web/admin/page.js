// The operator's page. It is in English only.
import { doWithout, Refused } from "../site/api.js";
import { switchLanguage } from "../site/language.js";
import { button, field, withFields } from "../view/controls.js";
import { h } from "../view/dom.js";
import { card, frame, heading } from "../view/frame.js";
import { redraw, show } from "../view/screen.js";
import { ask, counted, replayLink, when } from "./api.js";
import { act, desk, personOf, refresh, search, signOut } from "./desk.js";
import { personItem, strikeButton } from "./person.js";

/** @import { Live, LogEntry, Overview, Person, Report } from "./api.js" */

const REFRESH_MS = 15_000;

/** @param {string | null} id */
const nameOf = (id) => id && h("bdi", personOf(id)?.name ?? "an erased player");

/** @param {string[]} ids */
const known = (ids) => ids.flatMap((id) => personOf(id) ?? []);

/** @param {Person[]} people @param {string} whenEmpty @param {(person: Person) => View} [about] */
function peopleList(people, whenEmpty, about) {
  if (!people.length) return h("p.muted", whenEmpty);
  return h(
    "ul.people",
    people.map((person) => personItem(person, about?.(person))),
  );
}

/** @param {(Live | null)[]} nodes */
function liveCard(nodes) {
  const answered = nodes.filter((node) => node !== null);
  const total = (/** @type {"sockets" | "rooms_in_use"} */ what) => answered.reduce((sum, node) => sum + node[what], 0);
  const silent = nodes.length - answered.length;
  const rooms = answered.flatMap((node) => node.busiest).sort((a, b) => b.connected - a.connected);
  /** @param {Wire.RoomSummary} room */
  const item = ({ code, mode, phase, settings, connected, host, cannot_watch }) =>
    h(
      "li.spread",
      { key: code },
      h(
        "span",
        `${mode} ${settings.width}×${settings.height} · ${phase} · ${counted(connected, "player")}`,
        host && [" · ", h("bdi", host.name)],
      ),
      !cannot_watch && h("a", { href: `r/${code}`, target: "_blank" }, "Watch"),
    );
  return card(
    "Live now",
    h(
      "p",
      `${counted(total("sockets"), "connection")} in ${counted(total("rooms_in_use"), "room")}, on ${counted(answered.length, "node")}.`,
    ),
    silent > 0 && h("p.warning", `${counted(silent, "node")} did not answer.`),
    rooms.length > 0 && h("ul.runs", { "aria-label": "Busiest rooms" }, rooms.slice(0, 20).map(item)),
  );
}

/** @param {Report[]} reports */
function reportsCard(reports) {
  /** @param {Report} report */
  const item = ({ player, by, at, reason, round_id, note }) =>
    h(
      "li.spread",
      { key: `${by} ${reason}` },
      h(
        "div",
        h("b", reason === "name" ? "Name" : "Cheating"),
        " · from ",
        nameOf(by),
        ` · ${when(at)}`,
        note && h("blockquote", { dir: "auto" }, note),
      ),
      round_id &&
        h(
          "div.row.tight",
          h("a.button", { href: replayLink(round_id, player), target: "_blank" }, "Replay"),
          strikeButton(player, round_id),
        ),
    );
  /** @param {Person} person */
  const about = ({ id }) => [
    h("ul.runs", { "aria-label": "Reports" }, reports.filter((report) => report.player === id).map(item)),
    h(
      "div.row",
      button("Dismiss reports", () => act(id, { action: "dismiss_reports" }, "Dismissed.")),
    ),
  ];
  return card("Reports", peopleList(known([...new Set(reports.map((report) => report.player))]), "No reports.", about));
}

/** @param {Overview} overview */
function heldCard({ held, held_count }) {
  return card(
    "Held runs",
    held.length > 0 &&
      h("p.muted", "The judge can be wrong. These players have been told that their runs wait for review."),
    peopleList(known(held), "Nobody is held."),
    held_count > held.length && h("p.muted", `${held_count - held.length} more follow as you release or ban these.`),
  );
}

function searchCard() {
  return card(
    "Find a player",
    h(
      "form.row.tight.find",
      { role: "search", onsubmit: withFields(({ name }) => search(name)) },
      field("Start of a word in a name, or an id", h("input", { name: "name", type: "search", autocomplete: "off" })),
      h("button", "Search"),
    ),
    desk.found && peopleList(desk.found, `No name is like “${desk.query}”.`),
  );
}

/** @param {LogEntry[]} log */
function logCard(log) {
  /** @param {LogEntry} entry */
  const item = ({ at, by, action, player, key }) =>
    h(
      "li",
      `${when(at)} · ${by === "command" ? "command line" : `session ${by.session}`} · `,
      h("b", action.replaceAll("_", " ")),
      " ",
      nameOf(player),
      key && [" ", h("code", key)],
    );
  return card("Log", h("ul.log", log.map(item)));
}

function view() {
  const { overview } = desk;
  if (!overview) {
    const how = [
      "Run ",
      h("code", "binrace admin"),
      " beside the server, with its ",
      h("code", "--data"),
      " or ",
      h("code", "--redis"),
      ", and open the link that it prints.",
    ];
    return frame(h("div.centred.stack", heading("Operator", desk.closed), h("p", how)), { tools: [] });
  }
  const tools = h(
    "div.row",
    button("Sign out", () => signOut("session")),
    button("Sign out everywhere", () => signOut("sessions")),
  );
  const content = [
    h("div.spread", heading("Operator", `As of ${when(overview.now)}`), button("Refresh", refresh)),
    liveCard(overview.nodes),
    searchCard(),
    reportsCard(overview.reports),
    heldCard(overview),
    card("New names", peopleList(known(overview.new_names), "Nobody has signed up lately.")),
    logCard(overview.log),
  ];
  return frame(h("div.stack.admin", content), { wide: true, tools });
}

async function signInAndLoad() {
  const secret = location.hash.slice(1);
  let isSpent = false;
  try {
    if (secret) await ask("POST", "session", { secret });
  } catch (error) {
    if (!(error instanceof Refused && error.code === "unauthorized")) throw error;
    isSpent = true;
  }
  history.replaceState(null, "", location.pathname);
  await refresh().catch((error) => {
    if (!desk.closed) throw error;
    if (isSpent) desk.closed = "This link is incomplete, used, or over ten minutes old.";
  });
}

export async function open() {
  await switchLanguage("en");
  await signInAndLoad();
  show(view);
  addEventListener("hashchange", () => signInAndLoad().finally(redraw));
  // Rows must not move under a pointer that is about to press Ban.
  const isInUse = () => document.hidden || document.querySelector("dialog, .admin :is(.people:hover, .people :focus)");
  setInterval(() => desk.overview && !isInUse() && refresh().catch(doWithout).finally(redraw), REFRESH_MS);
}
