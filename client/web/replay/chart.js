// The chart of each player's right digits against time.

import { emptyCount } from "../grid/rules.js";
import { t } from "../site/language.js";
import { h } from "../view/dom.js";
import { clock } from "../view/format.js";
import { hue } from "../view/meter.js";
import { nameTag } from "../view/names.js";

const SIDE = 1000;

/** Colour and dash together tell the lines apart. @param {number} index */
const lineClass = (index) => `${hue(index)} dash-${index % 3}`;

/** Works the lines out once. @param {import("./timeline.js").Timeline} timeline @returns {() => View} */
export function progressChart(timeline) {
  const [{ puzzle, duration_ms: duration }, players] = [timeline.replay, timeline.racers];
  const total = emptyCount(puzzle);
  const x = (/** @type {number} */ atMs) => Math.round((atMs / Math.max(1, duration)) * SIDE);
  const y = (/** @type {number} */ right) => Math.round((1 - right / total) * SIDE);
  const lines = players.map((player) => {
    const [start, ...steps] = timeline.follow(player, Infinity).curve;
    const path = steps.map(({ atMs, right }) => `H${x(atMs)}V${y(right)}`).join("");
    return h("path", {
      class: lineClass(timeline.laneOf(player)),
      d: `M0 ${y(start.right)}${path}${player.time_ms === null ? `H${SIDE}` : ""}`,
    });
  });
  const legend = () =>
    players.map((player) =>
      h(
        "li",
        h(
          "svg.swatch",
          { viewBox: "0 0 24 8", "aria-hidden": true },
          h("path", { class: lineClass(timeline.laneOf(player)), d: "M0 4h24" }),
        ),
        nameTag(player, players),
      ),
    );
  const props = {
    viewBox: `0 0 ${SIDE} ${SIDE}`,
    preserveAspectRatio: "none",
    role: "img",
  };
  return () => [
    h(
      "div.chart",
      h("div.axis.upward", h("span", total), h("span", 0)),
      h(
        "svg",
        { ...props, "aria-label": t("replay.chart_label") },
        lines,
        h("path.cursor", { d: `M${x(timeline.atMs)} 0V${SIDE}` }),
      ),
      h("div.axis", h("span", "0:00"), h("span", clock(duration))),
    ),
    h("ul.legend", legend()),
  ];
}
