// The page that starts a league.
import { doWithout, get, post } from "../site/api.js";
import { identity } from "../site/identity.js";
import { t } from "../site/language.js";
import { replacePage } from "../site/navigation.js";
import { takeName } from "../site/sign-up.js";
import { field, select, withFields } from "../view/controls.js";
import { h } from "../view/dom.js";
import { frame, heading } from "../view/frame.js";
import { nameField } from "../view/name-field.js";
import { show } from "../view/screen.js";
import { leaguesCard } from "./list.js";

const start = withFields(async ({ league: name, kind }) => {
  await takeName();
  /** @type {Wire.LeagueSummary} */
  const { code } = await post("leagues", { name, kind });
  replacePage(`l/${code}`);
  // The form stays busy while the next page loads, or a second tap would start a second league.
  await new Promise(() => {});
});

export async function open() {
  /** @type {Wire.LeagueList | null} */
  const own = identity && (await get("leagues").catch(doWithout));
  const kinds = () => ({
    classic: `${t("daily.title", { kind: "classic" })} (10×10)`,
    mini: `${t("daily.title", { kind: "mini" })} (6×6)`,
  });
  show(() =>
    frame([
      heading(t("leagues.title"), t("leagues.about")),
      h(
        "form.card.stack",
        { onsubmit: start },
        field(t("leagues.name"), h("input", { name: "league", required: true, autocomplete: "off" })),
        field(t("puzzle.title"), select(kinds(), { name: "kind" })),
        nameField(),
        h("button.primary", t("leagues.start")),
      ),
      own && leaguesCard(own.leagues),
    ]),
  );
}
