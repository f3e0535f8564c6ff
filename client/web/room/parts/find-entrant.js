// The host's search among more entrants than a page can list.
import { get } from "../../site/api.js";
import { t } from "../../site/language.js";
import { field, withFields } from "../../view/controls.js";
import { openDialog } from "../../view/dialog.js";
import { h } from "../../view/dom.js";
import { nameTag } from "../../view/names.js";

/** @param {Room} room @param {(player: Wire.PlayerName) => View} controls what the host can do about one */
export function openSearch(room, controls) {
  /** @type {Wire.EntrantList | null} */
  let found = null;
  const search = withFields(async ({ name }) => {
    found = await get(`rooms/${room.code}/entrants`, { name });
  });
  const isRemoved = (/** @type {Wire.PlayerName} */ { id }) => room.state.removed?.some((other) => other.id === id);
  const list = (/** @type {Wire.PlayerName[]} */ players) =>
    players.map((player) =>
      h(
        "li.spread",
        { key: player.id },
        nameTag(player, players, isRemoved(player) && t("tag.removed")),
        !isRemoved(player) && controls(player),
      ),
    );
  openDialog(t("seats.find"), () => [
    h(
      "form.row.tight",
      { onsubmit: search },
      field(t("column.player"), h("input", { name: "name", type: "search" })),
      h("button", t("seats.search")),
    ),
    h("p.muted", { role: "status" }, found && t("seats.found", { count: found.total })),
    found && h("ul.rows", list(found.entrants)),
  ]);
}
