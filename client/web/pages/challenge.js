// The page at a challenge link: who is to be beaten, and everyone who has tried. It shows no grid.

import { get } from "../site/api.js";
import { identity } from "../site/identity.js";
import { t } from "../site/language.js";
import { openRoom } from "../site/open-room.js";
import { loadSite } from "../site/server-time.js";
import { button } from "../view/controls.js";
import { h } from "../view/dom.js";
import { puzzleName, time } from "../view/format.js";
import { card, frame, heading } from "../view/frame.js";
import { nameField } from "../view/name-field.js";
import { loadFresh } from "../view/refresh.js";
import { show } from "../view/screen.js";
import { share } from "../view/share.js";
import { PagedBoard } from "./paged-board.js";

/** @param {string} id */
export async function open(id) {
  const board = new PagedBoard();
  /** @returns {Promise<{attempt: Wire.Attempt | null}>} */
  const loadAttempt = async () => {
    const [attempt] = await Promise.all([identity && get(`challenges/${id}/attempt`), board.load("challenge", { id })]);
    return { attempt };
  };
  /** @type {[Wire.Challenge, Wire.SiteInfo, {attempt: Wire.Attempt | null}]} */
  const [challenge, site, own] = await Promise.all([
    get(`challenges/${id}`),
    loadSite(),
    loadFresh(loadAttempt, () => Infinity),
  ]);
  const markOf = (/** @type {string} */ player) => challenge.head_starts.includes(player) && t("tag.head_start");
  show(() => {
    const about = t("challenge.about", { puzzle: puzzleName(challenge.terms) });
    const { note, label, isInvited } = nextStep(own.attempt);
    return frame([
      heading(isInvited ? dare(challenge) : t("challenge.title"), `${about} ${note}`),
      h(
        "form.stack",
        { onsubmit: () => openRoom(`challenges/${id}`) },
        nameField(),
        h("button", { class: isInvited && "primary" }, label),
      ),
      card(t("challenge.ranking"), board.view(t("boards.unsolved"), markOf)),
      button(t("challenge.share"), () => share(t("challenge.link"), { url: `${site.base_url}c/${id}` })),
    ]);
  });
}

/** Names the best time that was made without a head start, if there is one. @param {Wire.Challenge} challenge */
function dare({ ghosts, head_starts: headStarts }) {
  const finishers = ghosts.filter((ghost) => ghost.time_ms !== null);
  const fair = finishers.find(({ player }) => !headStarts.includes(player.id));
  const best = fair ?? finishers[0];
  if (best?.time_ms == null) return t("challenge.solve_it");
  return t("challenge.dare", { name: best.player.name, time: time(best.time_ms), fair: Boolean(fair) });
}

/** @param {Wire.Attempt | null} attempt null for a newcomer */
function nextStep(attempt) {
  const { status = "waiting", ranked = true } = attempt ?? {};
  if (status === "racing") return { note: t("play.clock_running"), label: t("action.continue"), isInvited: true };
  if (status !== "waiting") return { note: t("challenge.attempted"), label: t("results.yours"), isInvited: false };
  if (!ranked) return { note: t("challenge.played"), label: t("challenge.again"), isInvited: false };
  return { note: t("challenge.one_attempt"), label: t("challenge.take"), isInvited: true };
}
