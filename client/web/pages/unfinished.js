// The games that a player left in mid-puzzle, on any device.

import { call } from "../site/api.js";
import { t } from "../site/language.js";
import { iconButton, linkButton } from "../view/controls.js";
import { confirmed } from "../view/dialog.js";
import { h } from "../view/dom.js";
import { ignoreSecondTap } from "../view/double-tap.js";
import { day, dotted, moment, size } from "../view/format.js";
import { card } from "../view/frame.js";

/** @param {Wire.Profile} profile */
export function unfinishedCard(profile, mostShown = Infinity) {
  /** @param {Wire.Unfinished} game @param {string} title */
  async function discard({ code, filled, date }, title) {
    const consequence = t("unfinished.discard_text", { game: title, running: Boolean(date) });
    if ((filled || date) && !(await confirmed(t("unfinished.discard_confirm"), consequence, t("unfinished.discard"))))
      return;
    // The next row is about to move under the finger.
    ignoreSecondTap();
    await call("DELETE", `me/unfinished/${code}`);
    profile.unfinished = profile.unfinished.filter((game) => game.code !== code);
  }

  /** @param {Wire.Unfinished} game */
  function item(game) {
    const title = game.date
      ? t("unfinished.daily", { kind: game.kind, day: day(game.date) })
      : t("unfinished.solo", { size: size(game) });
    const facts = dotted(t("unfinished.filled", { filled: game.filled, total: game.empty }), moment(game.played_at));
    return h(
      "li.spread",
      { key: game.code },
      h("p.about", title, h("small.muted", facts)),
      h(
        "div.row.tight",
        linkButton(t("action.continue"), `r/${game.code}`, "tinted"),
        iconButton("close", t("unfinished.discard_game", { game: title }), () => discard(game, title)),
      ),
    );
  }

  const games = profile.unfinished.slice(0, mostShown);
  return games.length > 0 && card(t("unfinished.title"), h("ul.rows", games.map(item)));
}
