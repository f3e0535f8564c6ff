// When the next daily puzzle comes.
import { locale, t } from "../site/language.js";
import { clock } from "./format.js";
import { liveClock } from "./live-clock.js";

/** It stays true on a page that could not ask the server after midnight. @param {Wire.SiteInfo} site */
export function dayTurn({ day_ends_at: at }) {
  const local = new Date(at).toLocaleTimeString(locale, { hour: "numeric", minute: "2-digit" });
  return liveClock((now) =>
    now < at ? t("daily.next", { time: local, left: clock(at - now + 999) }) : t("daily.new_day"),
  );
}
