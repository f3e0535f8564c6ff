// What the site stores, for how long, and how to reach whoever runs it.
import { rich, t } from "../site/language.js";
import { loadSite } from "../site/server-time.js";
import { h } from "../view/dom.js";
import { card, frame, heading } from "../view/frame.js";
import { DAY_MS } from "../view/live-clock.js";
import { show } from "../view/screen.js";

/** The operator's text, as a link if it is an address and nothing else. @param {string} contact */
function contactView(contact) {
  if (/^https?:\/\/\S+$/.test(contact)) return h("a", { href: contact }, contact);
  return /^[^\s@:]+@[^\s@]+$/.test(contact) ? h("a", { href: `mailto:${contact}` }, contact) : h("bdi", contact);
}

export async function open() {
  const site = await loadSite();
  const days = (/** @type {number} */ ms) => ({ days: Math.ceil(ms / DAY_MS) });
  const profile = (/** @type {View} */ text) => h("a", { href: "me" }, text);
  const paragraphs = (/** @type {View[]} */ ...texts) => texts.map((text) => h("p", text));
  show(() =>
    frame([
      heading(t("privacy.title"), t("privacy.about")),
      card(
        t("privacy.stored"),
        paragraphs(
          t("privacy.player"),
          t("privacy.moves", days(site.retention_ms)),
          t("privacy.rooms", days(site.room_retention_ms ?? site.retention_ms)),
          t("privacy.reports"),
          t("privacy.device"),
        ),
      ),
      card(t("privacy.fair_play"), paragraphs(t("privacy.judging"), t("privacy.holding"))),
      card(t("privacy.choices"), paragraphs(rich("privacy.choices_text", { profile }))),
      card(
        t("privacy.operator"),
        paragraphs(
          site.contact ? rich("privacy.contact", { contact: contactView(site.contact) }) : t("privacy.no_contact"),
        ),
      ),
    ]),
  );
}
