// The room's closed rounds, each with its ranking and its replay, and the host's spreadsheet of them all.
import { get } from "../../site/api.js";
import { identity } from "../../site/identity.js";
import { t } from "../../site/language.js";
import { button, linkButton } from "../../view/controls.js";
import { openDialog } from "../../view/dialog.js";
import { h } from "../../view/dom.js";
import { dotted, moment, puzzleName, time } from "../../view/format.js";
import { nameTag } from "../../view/names.js";
import { rankingTable } from "../../view/ranking.js";

/** The browser may start to read a download's address well after the click. */
const DOWNLOAD_KEPT_MS = 60_000;

/** @param {Room} room */
export async function openPastRounds(room) {
  /** @type {Wire.RoundList} */
  const { rounds } = await get(`rooms/${room.code}/rounds`);
  openDialog(t("rounds.all"), () =>
    rounds.length
      ? [room.isHost && button(t("rounds.download"), () => download(room)), rounds.map(roundView)]
      : h("p.muted", t("rounds.none")),
  );
}

/** @param {Wire.PastRound} past */
function roundView({ round_id: roundId, round, starts_at: startsAt, terms, players }) {
  const row = (/** @type {Wire.RoundPlayer} */ player) => ({
    id: player.id,
    rank: player.rank,
    who: h("a", { href: `replay/${roundId}?review=${player.id}` }, nameTag(player, players)),
    figures: [player.time_ms === null ? t("knockout.unsolved") : time(player.time_ms)],
  });
  const name = t("round.number", { round });
  return h(
    "details.past-round",
    h("summary", dotted(name, puzzleName(terms), moment(startsAt))),
    h(
      "div.stack",
      linkButton(t("replay.title"), `replay/${roundId}`),
      rankingTable(name, [t("column.time")], players.map(row), identity?.id),
    ),
  );
}

/** The route needs the token, which a plain link cannot send. @param {Room} room */
async function download({ code, state }) {
  const href = URL.createObjectURL(await get(`rooms/${code}/results.csv`));
  Object.assign(document.createElement("a"), { href, download: `${state.settings.title ?? "binrace"}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_KEPT_MS);
}
