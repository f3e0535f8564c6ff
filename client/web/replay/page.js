// A closed round: all grids on one timeline, the chart, and each player's review.

import { gallery } from "../grid/gallery.js";
import { emptyCount } from "../grid/rules.js";
import { useMiniSymbols } from "../grid/symbols.js";
import { carryOn } from "../play/carry-on.js";
import { call, Refused } from "../site/api.js";
import { identity } from "../site/identity.js";
import { t } from "../site/language.js";
import { loadSite } from "../site/server-time.js";
import { shareChallenge } from "../view/challenge.js";
import { button, field, iconButton, select, withInput } from "../view/controls.js";
import { h } from "../view/dom.js";
import { clock, moment, puzzleName, time } from "../view/format.js";
import { card, frame, heading } from "../view/frame.js";
import { meter } from "../view/meter.js";
import { nameTag, nameText } from "../view/names.js";
import { attempt, redraw, show } from "../view/screen.js";
import { share } from "../view/share.js";
import { teamAuthors } from "./authors.js";
import { progressChart } from "./chart.js";
import { reviewView } from "./review.js";
import { Timeline } from "./timeline.js";

const SPEEDS = { 1: "1×", 2: "2×", 4: "4×", 8: "8×", 16: "16×" };

/** @param {string} roundId */
export async function open(roundId) {
  const query = new URLSearchParams(location.search);
  // The operator's page links here with the player whose run is in question.
  const suspect = query.get("operator");
  const route = `${suspect ? "admin/" : ""}replays/${roundId}`;
  const read = (/** @type {string} */ path) => call("GET", path, undefined, suspect ? null : undefined);
  /** @type {[Wire.Replay, Wire.SiteInfo]} */
  const [replay, site] = await Promise.all([read(suspect ? `${route}?player=${suspect}` : route), loadSite()]);
  const { players, puzzle } = replay;
  if (replay.mode === "daily" && replay.terms.variant === "signs") useMiniSymbols();
  // A quick race's replay opens to nobody else.
  const isPrivate = replay.mode === "race" && !replay.makes_challenge && !replay.terms.teams;
  const timeline = new Timeline(replay);
  const chart = progressChart(timeline);
  const asked = query.get("review");
  /** Replaced whole for each player, so that a late answer cannot show under another's name.
   * @type {{player?: string, review?: Wire.Review, failure?: string}} */
  let reviewed = {};

  /** @param {string} player */
  async function loadReview(player) {
    /** @type {typeof reviewed} */
    const request = { player };
    reviewed = request;
    redraw();
    try {
      request.review = await read(`${route}/reviews/${player}`);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      request.failure = error.message;
    }
  }

  function reviewOrFailure() {
    const { player, review, failure } = reviewed;
    if (review) return reviewView(review, puzzle, seek);
    if (!failure || !player) return h("p.muted", t("review.loading"));
    return [h("p.warning", { role: "alert" }, failure), button(t("action.try_again"), () => loadReview(player))];
  }

  /** @param {number} atMs */
  function seek(atMs) {
    timeline.pause();
    Object.assign(timeline, { atMs, enlarged: reviewed.player });
    scrollTo(0, 0);
  }

  const { racers } = timeline;
  const first = timeline.racerOf(asked ?? suspect ?? identity?.id) ?? racers[0];
  // Only the large grid shows who made each move.
  if (first?.team) timeline.enlarged = first.id;
  if (first) await loadReview(first.id);
  // Whoever can see a daily's replay has solved it since.
  const canCarryOn = replay.mode !== "daily" && timeline.racerOf(identity?.id)?.time_ms === null;
  const names = () => Object.fromEntries(racers.map((racer) => [racer.id, nameText(racer, racers)]));
  const onchange = withInput(({ value }) => void attempt(loadReview(value)));
  show(() =>
    frame(
      [
        heading(t("replay.title"), `${puzzleName(replay.terms)} · ${moment(replay.starts_at)}`),
        h("div.stack", transport(timeline), gallery(puzzle, exhibits(timeline), timeline)),
        h(
          "div.row.even",
          canCarryOn && button(t("action.carry_on"), () => carryOn(roundId)),
          !isPrivate &&
            button(t("replay.share"), () => share(t("replay.link"), { url: `${site.base_url}replay/${roundId}` })),
          replay.makes_challenge && identity && button(t("challenge.a_friend"), () => shareChallenge(roundId, site)),
        ),
        players.some((player) => player.placed_ms != null) && h("p.muted", t("replay.placed_by_device")),
        card(t("replay.chart"), chart()),
        first &&
          h(
            "div",
            { onmount: (/** @type {HTMLElement} */ element) => asked && element.scrollIntoView() },
            card(
              t("review.title"),
              field(t("column.player"), select(names(), { value: reviewed.player, onchange })),
              reviewOrFailure(),
            ),
          ),
      ],
      { wide: true },
    ),
  );
}

/** @param {Timeline} timeline */
function transport(timeline) {
  const { playing, atMs, speed, replay } = timeline;
  const set = (/** @type {"atMs" | "speed"} */ name) =>
    withInput(({ value }) => Object.assign(timeline, { [name]: Number(value) }));
  // The last step must reach the end, or the winning move could never be seen.
  const max = Math.ceil(replay.duration_ms / 100) * 100;
  return h(
    "div.transport.card",
    iconButton(
      playing ? "pause" : "play",
      playing ? t("play.pause") : t("replay.play"),
      () => (playing ? timeline.pause() : timeline.play()),
      { class: "primary square" },
    ),
    h("input", {
      type: "range",
      min: 0,
      max,
      step: 100,
      value: atMs,
      "aria-label": t("column.time"),
      "aria-valuetext": clock(atMs),
      oninput: set("atMs"),
    }),
    h("span.figure", clock(atMs)),
    select(SPEEDS, { value: speed, "aria-label": t("replay.speed"), onchange: set("speed") }),
  );
}

/** @param {Timeline} timeline */
function exhibits(timeline) {
  const [{ puzzle }, players] = [timeline.replay, timeline.racers];
  const total = emptyCount(puzzle);
  return players.map((player) => {
    const { grid, wrong, right, moves } = timeline.follow(player, timeline.atMs);
    const standing = right === total && player.time_ms !== null ? time(player.time_ms) : `${right}/${total}`;
    const caption = meter(nameTag(player, players), standing, right / total, timeline.laneOf(player));
    return {
      id: player.id,
      name: nameText(player, players),
      grid,
      wrong,
      caption,
      ...(player.team && teamAuthors(puzzle, player.members, moves)),
    };
  });
}
