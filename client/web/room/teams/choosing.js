// The teams of the next round: players join one, and the host deals them or moves a player.
import { t } from "../../site/language.js";
import { button, field, select, withInput } from "../../view/controls.js";
import { h } from "../../view/dom.js";
import { card } from "../../view/frame.js";
import { hue } from "../../view/meter.js";
import { isScripted } from "../../view/names.js";
import { seatName } from "../parts/lanes.js";
import { listedNames } from "../parts/results.js";

const MOST_TEAMS = 8;

/** @param {number} count */
const numbered = (count) => Array.from({ length: count }, (_, index) => index + 1);

/** @param {Room} room */
export function teamsCard(room) {
  const { socket, seat, isHost } = room;
  const { players, settings } = room.state;
  const { teams } = settings;
  if (teams < 2) return null;
  const box = (/** @type {number} */ team) => {
    const name = t("team.name", { teams, team });
    const members = players.filter((other) => other.team === team);
    const join = () => socket.ask({ type: "choose_team", team });
    return h(
      "li",
      { class: `${hue(team - 1)} ${seat?.team === team ? "own" : ""}` },
      h(
        "div.spread",
        h("h3", name),
        seat &&
          seat.team !== team &&
          button(t("team.join"), join, { "aria-label": t("team.join_named", { team: name }) }),
      ),
      members.length
        ? h(
            "ul",
            members.map((member) => h("li", { key: member.id }, seatName(room, member))),
          )
        : h("p.muted", t("team.empty")),
    );
  };
  const unplaced = players.filter((other) => !other.team && !isScripted(other)).map(({ id }) => room.nameOf(id) ?? "");
  const counts = Object.fromEntries(
    numbered(MOST_TEAMS)
      .slice(1)
      .map((count) => [count, t("team.terms", { teams: count })]),
  );
  const onchange = withInput(({ value }) => socket.ask({ type: "configure", settings: { teams: Number(value) } }));
  return card(
    t("team.teams"),
    isHost &&
      h(
        "div.row.even",
        select(counts, { value: teams, "aria-label": t("team.count"), onchange }),
        button(t("team.deal"), () => socket.ask({ type: "deal_teams" })),
      ),
    h("ul.teams", numbered(teams).map(box)),
    unplaced.length > 0 && h("p.muted", t("team.unplaced", { names: listedNames(unplaced) })),
  );
}

/** The host's choice for one player. @param {Room} room @param {string} player */
export function teamField(room, player) {
  const { phase, settings } = room.state;
  const [{ teams }, seat] = [settings, room.seatOf(player)];
  if (teams < 2 || !seat || isScripted(seat) || phase === "countdown" || phase === "racing") return null;
  const names = Object.fromEntries(numbered(teams).map((team) => [team, t("team.name", { teams, team })]));
  const onchange = withInput(({ value }) =>
    room.socket.ask({ type: "choose_team", player, team: Number(value) || null }),
  );
  return field(t("team.field"), select({ 0: t("team.any"), ...names }, { value: seat.team ?? 0, onchange }));
}
