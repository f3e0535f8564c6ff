// One player on the operator's page, with what can be done about them and their runs.
import { button, field, primary, withFields } from "../view/controls.js";
import { openDialog } from "../view/dialog.js";
import { h } from "../view/dom.js";
import { counted, replayLink, when } from "./api.js";
import { act, desk, toggleCase } from "./desk.js";
import { evidenceText } from "./evidence.js";

/** @import { Case, Person, Run } from "./api.js" */

/** A run that adds less than this to suspicion is not marked. */
const SUSPECT_WEIGHT = 1;

/** @param {string} question @param {string} consequence @param {string} yes @param {() => Promise<void>} then */
function askFirst(question, consequence, yes, then) {
  openDialog(question, (close) => [
    h("p", consequence),
    h(
      "div.row",
      primary(yes, () => then().finally(close)),
      button("Cancel", close),
    ),
  ]);
}

/** @param {Person} person */
function rename({ id }) {
  openDialog("Rename this player", (close) => {
    const submit = withFields(({ name }) => act(id, { action: "rename", name }, "Renamed.").then(close));
    return h(
      "form.stack",
      { onsubmit: submit },
      field("New name", h("input", { name: "name", required: true, autofocus: true, autocomplete: "off" })),
      h("p.muted", "They cannot change it until you unlock it."),
      h("div.row", h("button.primary", "Rename"), button("Cancel", close)),
    );
  });
}

/** @param {Person} person */
function ban({ id }) {
  const consequence = "They lose their seats and leave every board. Nothing is deleted, and you can lift the ban.";
  askFirst("Ban this player?", consequence, "Ban", () => act(id, { action: "ban" }, "Banned."));
}

/** @param {string} id @param {string} key */
export function strikeButton(id, key) {
  const consequence = "It leaves the boards and the player’s history for good. Their next best takes its place.";
  const strike = () => act(id, { action: "strike", key }, "Struck.");
  return button("Strike", () => askFirst("Strike this result?", consequence, "Strike", strike));
}

/** @param {Person} person @param {Run} run */
function runItem({ id, held }, run) {
  const waits = held && run.counts && !run.released;
  const tags = [
    waits && "held",
    held && run.released && "released",
    run.interleaved && "played beside another game",
    !run.counts && "on no board",
  ];
  return h(
    "li.spread",
    { key: run.key, class: (run.weight ?? 0) >= SUSPECT_WEIGHT && "suspect" },
    h(
      "div",
      h("b", `${(run.time_ms / 1000).toFixed(1)} s`),
      ` · ${run.mode} ${run.width}×${run.height} · ${when(run.finished_at)}`,
      tags.map((tag) => tag && [" ", h("span.tag", tag)]),
      run.evidence && h("p.muted", evidenceText(run.evidence)),
    ),
    h(
      "div.row.tight",
      h("a.button", { href: replayLink(run.round_id, id), target: "_blank" }, "Replay"),
      waits && button("Release", () => act(id, { action: "release", key: run.key }, "That run is released.")),
      strikeButton(id, run.key),
    ),
  );
}

/** @param {Case} found */
function runList({ player, runs, results, standings }) {
  /** @param {[string, number]} standing */
  const standingItem = ([key, value]) =>
    h(
      "li.spread",
      { key },
      `${key}: ${key === "rating" ? value : `${(value / 1000).toFixed(1)} s`}`,
      strikeButton(player.id, key),
    );
  return [
    h(
      "ul.runs",
      { "aria-label": "Runs" },
      runs.map((run) => runItem(player, run)),
      standings.map(standingItem),
    ),
    !results && h("p.muted", "No results."),
    results > runs.length &&
      h("p.muted", `${counted(results - runs.length, "older result")}: “binrace results” lists them.`),
  ];
}

/** @param {Person} person @param {View} [about] */
export function personItem(person, about) {
  const { id, name, held, banned, shown_as, listed_as, name_fixed } = person;
  const found = desk.cases.get(id);
  const tags = [held && "held", banned && "banned", person.bot && "bot", name_fixed && "name locked"];
  const facts = [
    h("code", id),
    ` · since ${when(person.created_at)}`,
    shown_as && ` · taken for rude, and shown as ${shown_as}`,
    listed_as && ` · on the boards as ${listed_as}`,
  ];
  const actions = [
    held && primary("Release all", () => act(id, { action: "release" }, "Their runs are on the boards.")),
    shown_as && button("Clear name", () => act(id, { action: "clear_name" }, "Their name is shown.")),
    button(found ? "Hide runs" : "Runs", () => toggleCase(id), { "aria-expanded": Boolean(found) }),
    button("Rename", () => rename(person)),
    name_fixed && button("Unlock name", () => act(id, { action: "unlock_name" }, "They can choose a name again.")),
    banned
      ? button("Lift ban", () => act(id, { action: "lift_ban" }, "The ban is lifted."))
      : button("Ban", () => ban(person)),
  ];
  return h(
    "li.person",
    { key: id },
    h(
      "div.spread",
      h(
        "div",
        h(
          "h3",
          h("bdi", name),
          tags.map((tag) => tag && [" ", h("span.tag", tag)]),
        ),
        h("p.muted", facts),
      ),
      h("div.row.tight", actions),
    ),
    about,
    found && runList(found),
  );
}
