// The profile's card for the player's name, and the ways to move or erase their identity.
import { call, post } from "../site/api.js";
import { identity, setIdentity } from "../site/identity.js";
import { rich, t } from "../site/language.js";
import { button, checkbox, field, linkRow, withFields, withInput } from "../view/controls.js";
import { confirmed, openDialog } from "../view/dialog.js";
import { h } from "../view/dom.js";
import { card, deadEnd } from "../view/frame.js";
import { toast } from "../view/notices.js";
import { sendReport } from "../view/report.js";
import { show } from "../view/screen.js";
import { share } from "../view/share.js";

/** @param {{me: Wire.Me, site: Wire.SiteInfo}} data `me` is replaced by what the server answers */
export function identityCard(data) {
  const { me, site } = data;
  const rename = withFields(async ({ name }) => {
    data.me = await call("PATCH", "me", { name });
    if (identity) setIdentity({ ...identity, name: data.me.name, shown_as: data.me.shown_as });
    toast(t("profile.renamed"));
  });
  const setAnonymous = withInput(async (box) => {
    try {
      data.me = await call("PUT", "me/anonymous", { anonymous: box.checked });
    } finally {
      box.checked = data.me.listed_as !== null;
    }
  });
  const askForCheck = () => sendReport({ player: me.id, reason: "name" }).then(() => toast(t("name.check_asked")));
  return card(
    t("profile.identity"),
    me.name_fixed
      ? h("p", t("profile.name_fixed"))
      : h(
          "form.row.tight",
          { onsubmit: rename },
          field(t("profile.name"), h("input", { name: "name", value: me.name, required: true })),
          h("button", t("profile.rename")),
        ),
    me.shown_as &&
      h(
        "div.warning.spread",
        { onmount: (/** @type {HTMLElement} */ note) => location.hash === "#name" && note.scrollIntoView() },
        h("p", rich("name.shown_as_long", { name: h("b", me.shown_as) })),
        button(t("name.ask_check"), askForCheck),
      ),
    checkbox(t("profile.anonymous"), { checked: me.listed_as !== null, onchange: setAnonymous }),
    me.listed_as && h("p.muted", { role: "status" }, rich("profile.listed_as", { name: h("b", me.listed_as) })),
    h("p.muted", t("profile.recovery_about")),
    h(
      "div.row.even",
      button(t("profile.make_recovery"), () => showRecoveryLink(site)),
      button(t("profile.erase"), erase, { class: "danger" }),
    ),
    h("a", { href: "privacy" }, t("privacy.title")),
  );
}

/** @param {Wire.SiteInfo} site */
async function showRecoveryLink(site) {
  /** @type {Wire.Recovery} */
  const { secret } = await post("me/recovery");
  const url = `${site.base_url}recover#${secret}`;
  openDialog(t("profile.recovery_link"), () => [
    h("p", t("profile.recovery_text")),
    linkRow(
      t("profile.recovery_link"),
      url,
      button(t("action.send"), () => share(t("profile.recovery_link"), { url })),
    ),
  ]);
}

async function erase() {
  const consequence = t("profile.erase_text");
  if (!(await confirmed(t("profile.erase_confirm"), consequence, t("profile.erase")))) return;
  await call("DELETE", "me");
  setIdentity(null);
  show(() => deadEnd(t("profile.erased"), t("profile.erased_text")));
}
