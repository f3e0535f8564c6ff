// Offers a series of tournaments to the reader's calendar app.
import { t } from "../site/language.js";
import { button, linkButton, linkRow } from "./controls.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { copy } from "./share.js";

/**
 * @param {Wire.SiteInfo} site @param {string | null} [clubCode] none for the server's own tournaments
 * @param {import("./dom.js").Props} [props]
 */
export function calendarButton(site, clubCode, props) {
  const path = `api/tournaments.ics${clubCode ? `?room=${clubCode}` : ""}`;
  const url = site.base_url + path;
  const subscription = url.replace(/^https?:/, "webcal:");
  const google = `https://calendar.google.com/calendar/r?cid=${encodeURIComponent(subscription)}`;
  const content = () => [
    h("p", t("calendar.about")),
    linkButton(t("calendar.subscribe"), subscription, "primary"),
    // Google fetches the feed from its own servers.
    !site.local_only && h("a.button", { href: google, target: "_blank" }, t("calendar.google")),
    linkRow(
      t("calendar.address"),
      url,
      button(t("action.copy"), () => copy(t("calendar.address"), url)),
    ),
    h("a.button.plain", { href: path, download: "binrace.ics" }, t("calendar.download")),
  ];
  return button(t("calendar.add"), () => void openDialog(t("calendar.add"), content), props);
}
