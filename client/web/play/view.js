// The screen on which a round is played. Everything above the grid has a fixed height, so the grid never moves.

import { focusGrid, puzzleGrid } from "../grid/puzzle-grid.js";
import { shapeOf } from "../grid/rules.js";
import { symbolFacts } from "../grid/symbols.js";
import { t } from "../site/language.js";
import { takeFocus } from "../site/navigation.js";
import "../grid/zoom-pane.js";
import { preferences } from "../site/preferences.js";
import { iconButton, primary } from "../view/controls.js";
import { h } from "../view/dom.js";
import { clock } from "../view/format.js";
import { nameTab } from "../view/frame.js";
import { liveClock } from "../view/live-clock.js";
import { redraw } from "../view/screen.js";
import { pad } from "./pad.js";

const LARGEST_UNZOOMED = 14;

/**
 * What the room adds around the grid.
 * @typedef {object} Surroundings
 * @property {string} title
 * @property {View} timeLeft
 * @property {View} place
 * @property {View} menuButton
 * @property {(() => unknown) | false} togglePause false in a game that cannot be paused
 * @property {{track: View, lanes: View} | null} rivals
 * @property {{layer: View, tool: View}} [team]
 */

/** @param {Editor} editor @param {Surroundings} surroundings */
export function playView(editor, { title, timeLeft, place, menuButton, togglePause, rivals, team }) {
  const { run } = editor;
  const { paused } = run;
  const { width, height } = shapeOf(run.puzzle);
  const large = Math.max(width, height) > LARGEST_UNZOOMED;
  const broken = preferences.errorMarks ? editor.redMarks.visible(run.broken) : undefined;
  const bar = h(
    "div.bar",
    h("div", h("h1", { onmount: () => nameTab(title) }, title), h("small", timeLeft)),
    h(
      "div.clock",
      liveClock((now) => clock(run.clockMs(now))),
    ),
    h("div.row", place, togglePause && !paused && iconButton("pause", t("play.pause"), togglePause), menuButton),
  );
  const stage = paused && togglePause ? pausedView(editor, togglePause) : gridView(editor, broken, large, team?.layer);
  return h(
    "main.play",
    { key: run.roundId, vars: { cols: width, rows: height }, onmount: () => scrollTo(0, 0) },
    bar,
    rivals?.track,
    h("div.stage", { class: large && "large" }, stage),
    h(
      "div.side",
      pad(editor, large, team?.tool),
      h("p.advice", !paused && (editor.advice?.text ?? statusText(editor, broken)), editor.advice?.button),
      rivals?.lanes,
    ),
  );
}

/** @param {Editor} editor @param {Map<number, Wire.Rule> | undefined} broken @param {boolean} large
 * @param {View} layer */
function gridView(editor, broken, large, layer) {
  const { puzzle, grid, headStart, wrong } = editor.run;
  const view = puzzleGrid({
    puzzle,
    grid,
    headStart,
    wrong,
    broken,
    layer,
    label: editor.run.inTeam ? t("team.grid") : t("grid.yours"),
    selected: editor.view.selected,
    pencil: editor.notes.pencil,
    lit: editor.advice?.lit,
    target: editor.advice?.target,
    tap(cell, other) {
      editor.tap(cell, other);
      redraw();
    },
    paint:
      editor.held !== null &&
      ((cell) => {
        editor.paint(cell);
        redraw();
      }),
  });
  if (!large) return h("div", { key: "grid", onmount: focusGrid }, view);
  /** @type {import("../grid/zoom-pane.js").ZoomPane["model"]} */
  const model = { viewport: editor.view.viewport, onchange: (viewport) => editor.setView({ viewport }) };
  return h("zoom-pane", { key: "grid", onmount: focusGrid, model }, view);
}

/** @param {Editor} editor @param {() => unknown} resume */
function pausedView({ run }, resume) {
  const counted = run.state.you.boards.includes("fastest") && ` ${t("play.pause_counts")}`;
  const button = primary(t("play.resume"), resume, { onmount: takeFocus });
  return h(
    "div.paused.centred.stack",
    h("h2", t("play.paused")),
    h("p.muted", t("play.clock_stopped"), counted),
    button,
  );
}

/** A broken rule, the state of a full grid, or before the first move the rules.
 * @param {Editor} editor @param {Map<number, Wire.Rule> | undefined} marked */
function statusText({ run, view, notes }, marked) {
  const rule = marked?.get(view.selected ?? -1) ?? marked?.values().next().value;
  if (rule) return t("play.rule_broken", { rule: t(`rule.${rule}`) });
  if (!run.grid.includes(".")) {
    if (run.broken.size) return !marked && t("play.full_but_broken");
    return !run.connection.joined && t("play.solved_offline");
  }
  if (notes.done.length) return null;
  const rules = [
    t("rules.triple"),
    run.puzzle.grid.length % 2 ? t("rules.balance_odd", symbolFacts()) : t("rules.balance"),
    run.puzzle.unique_lines && t("rules.unique"),
    run.puzzle.signs.length > 0 && t("rules.signs"),
  ];
  return h("span.muted", rules.filter(Boolean).join(" "));
}
