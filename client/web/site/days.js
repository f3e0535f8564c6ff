// The daily puzzle's calendar.
import { timeUntil } from "../view/live-clock.js";
import { post } from "./api.js";
import { takeName } from "./name-field.js";

/** When the server's day turns, in the reader's own time. @param {Wire.SiteInfo} site */
export function dayTurn({ day_ends_at: at }) {
  const local = new Date(at).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
  return [`The next comes at ${local} your time, in `, timeUntil(at), "."];
}

/** @param {string} [date] today's, unless given */
export async function openDaily(date) {
  await takeName();
  location.assign(`r/${(await post("daily", { date })).code}`);
}
