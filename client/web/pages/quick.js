// The few seconds between Race now and the race. It has an address of its own, so that Again and a bookmark lead here.

import { glyph } from "../grid/symbols.js";
import { post } from "../site/api.js";
import { t } from "../site/language.js";
import { replacePage } from "../site/navigation.js";
import { prefer, preferences } from "../site/preferences.js";
import { takeName } from "../site/sign-up.js";
import { linkButton } from "../view/controls.js";
import { h } from "../view/dom.js";
import { frame, heading } from "../view/frame.js";
import { show } from "../view/screen.js";

export async function open() {
  const width = Number(new URLSearchParams(location.search).get("size")) || preferences.quickSize;
  const rules = [t("rules.triple"), t("rules.balance"), t("rules.unique")];
  const tiles = [0, 1, 1, 0].map((digit, index) => h(digit ? "i.one" : "i.zero", { vars: { index } }, glyph(digit)));
  show(() =>
    frame(
      h(
        "div.centred.stack",
        h("div.searching", { "aria-hidden": true }, tiles),
        heading(t("quick.finding"), t("quick.about", { size: `${width}×${width}` })),
        h(
          "ul.card.rows.rules",
          rules.map((rule) => h("li.spread", rule)),
        ),
        linkButton(t("action.cancel"), "./", "plain"),
      ),
    ),
  );
  await takeName();
  /** @type {Wire.OwnRoom} */
  const { code } = await post("quick", { width });
  prefer({ quickSize: width });
  // Back from the race must not ask for another.
  replacePage(`r/${code}`);
}
