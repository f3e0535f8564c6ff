// The host's form for a room's settings. It sends only what was changed, and shows a refusal beside what was typed.

import { Refused } from "../../site/api.js";
import { t } from "../../site/language.js";
import { recall, remember, roomKey } from "../../site/storage.js";
import { button, checkbox, field, select, withFields } from "../../view/controls.js";
import { openDialog } from "../../view/dialog.js";
import { h } from "../../view/dom.js";
import { toast } from "../../view/notices.js";
import { mayDropPaste } from "./drop-paste.js";
import { drillField, numberField, shapeChanges, shapeFields } from "./shape-fields.js";
import { TournamentFields } from "./tournament-fields.js";

const spectatorChoices = () => ({
  cells: t("spectators.cells"),
  digits: t("spectators.digits"),
  none: t("spectators.none"),
});

/** @param {Room} room */
const isRoundOpen = ({ state }) => state.phase === "countdown" || state.phase === "racing";

/** @param {Room} room */
export function openSettings(room) {
  const form = new SettingsForm(room);
  const { round_id: roundId, phase } = room.state;
  openDialog(t("settings.title"), (close) => form.view(close)).then(() => {
    form.closed(isRoundOpen(room) && (room.state.round_id !== roundId || room.state.phase !== phase));
  });
}

class SettingsForm {
  #room;
  /** The room's settings when the form opened. Later `state` messages leave the form alone. */
  #settings;
  /** Changes that were typed earlier and never applied. @type {Wire.SettingsChange | null} */
  #draft;
  #draftKey;
  /** What the fields start from. */
  #initial;
  #tournament;
  #switches;
  #times;
  #refusal = "";

  /** @param {Room} room */
  constructor(room) {
    const { settings, offers, tournament } = room.state;
    this.#room = room;
    this.#settings = settings;
    this.#draftKey = roomKey("settings", room.code);
    this.#draft = recall(this.#draftKey);
    this.#initial = /** @type {Wire.Settings} */ ({ ...settings, ...this.#draft });
    this.#tournament = tournament && new TournamentFields(this.#initial);
    const { shared, rematch, head_starts: handicap } = offers;
    this.#switches = offered({ assists: !tournament, handicap, ranked: true, public: shared, locked: shared });
    this.#times = offered({ countdown_s: shared, finish_window_s: rematch, time_limit_s: rematch });
  }

  /** @param {() => void} close */
  view(close) {
    const initial = this.#initial;
    const apply = (/** @type {Wire.SettingsChange} */ change) => this.#apply(change, close);
    const saveDraft = withFields((fields) => {
      const change = this.#changes(fields);
      remember(this.#draftKey, Object.keys(change).length ? change : null);
    });
    const times = this.#times.map((name) =>
      numberField(t(`setting.${name}`), name, initial[name], name === "countdown_s" ? [0, 60] : [1, 86_400]),
    );
    return h(
      "form.stack",
      { onsubmit: withFields((fields) => apply(this.#changes(fields))), oninput: saveDraft },
      this.#draft && h("p.warning", t("settings.draft")),
      this.#timingNote(),
      this.#room.offers.shared &&
        field(t("setting.title"), h("input", { name: "title", value: initial.title, dir: "auto" })),
      this.#tournament
        ? this.#tournament.view()
        : [shapeFields(initial, "", drillField(initial.technique)), this.#pasteFields(apply)],
      h(
        "div",
        this.#switches.map((name) => checkbox(t(`setting.${name}`), { name, checked: initial[name] })),
        this.#room.offers.shared &&
          checkbox(t("setting.names"), { name: "names", checked: initial.names === "generated" }),
      ),
      field(t("setting.spectators"), select(spectatorChoices(), { name: "spectators", value: initial.spectators })),
      isRoundOpen(this.#room) && h("p.footnote", t("settings.spectators_timing")),
      numberField(t("setting.delay_s"), "delay_s", initial.delay_s ?? 0, [0, 3600]),
      h("p.footnote", t("settings.delay_help")),
      times.length > 0 && h("div.fields", times),
      h(
        "div.submit.stack",
        this.#refusal && h("p.warning", { role: "alert" }, this.#refusal),
        h("button.primary", t("settings.apply")),
      ),
    );
  }

  /** @param {boolean} interrupted by the start of a round, and not by the host */
  closed(interrupted) {
    /** @type {Wire.SettingsChange | null} */
    const draft = recall(this.#draftKey);
    if (interrupted && draft) toast(t("settings.interrupted"));
    // A typed puzzle is too much work to lose to a stray tap beside the dialog.
    else remember(this.#draftKey, draft?.puzzle ? { puzzle: draft.puzzle } : null);
  }

  #timingNote() {
    const { tournament, phase } = this.#room.state;
    const underWay = tournament && phase !== "lobby" && !tournament.over;
    return underWay && h("p.muted", t("settings.under_way"));
  }

  /** @param {(change: Wire.SettingsChange) => unknown} apply */
  #pasteFields(apply) {
    const pasted = this.#room.state.next_puzzle;
    const text = h("textarea.mono", {
      name: "puzzle",
      value: this.#draft?.puzzle,
      rows: 6,
      spellcheck: "false",
      autocapitalize: "off",
      placeholder: "1..0..\n..00.1\n…",
    });

    return h(
      "details",
      { open: Boolean(pasted || this.#draft?.puzzle) },
      h("summary", t("paste.title")),
      h(
        "div.stack",
        field(t("paste.label"), text),
        h("p.muted", t("paste.help")),
        pasted && button(t("paste.take_back"), () => apply({ puzzle: null })),
      ),
    );
  }

  /** @param {Record<string, string>} fields @returns {Wire.SettingsChange} */
  #changes(fields) {
    const settings = this.#settings;
    const simple = [
      ["spectators", fields.spectators],
      ["names", "names" in fields ? "generated" : "own"],
      ...this.#switches.map((name) => [name, name in fields]),
      ...this.#times.map((name) => [name, Number(fields[name])]),
    ];
    const changed = Object.fromEntries(simple.filter(([name, value]) => value !== Reflect.get(settings, String(name))));
    if (Number(fields.delay_s) !== (settings.delay_s ?? 0)) changed.delay_s = Number(fields.delay_s);
    if ((fields.title ?? "") !== (settings.title ?? "")) changed.title = fields.title;
    if (this.#tournament) return { ...changed, ...this.#tournament.changes(fields, settings) };
    return { ...changed, ...shapeChanges(fields, settings), ...(fields.puzzle.trim() && { puzzle: fields.puzzle }) };
  }

  /** @param {Wire.SettingsChange} change @param {() => void} close */
  async #apply(change, close) {
    const room = this.#room;
    const replacesPaste = (change.width || change.variant) && !change.puzzle;
    if (replacesPaste && !(await mayDropPaste(room))) return;
    try {
      this.#refusal = "";
      await room.socket.ask({ type: "configure", settings: change });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#refusal = error.message;
      return;
    }
    remember(this.#draftKey, null);
    close();
    const { terms, settings } = room.state;
    if ("ranked" in change && isRoundOpen(room) && terms?.ranked !== settings.ranked) toast(t("settings.ranked_later"));
    if (change.spectators && isRoundOpen(room) && terms?.spectators !== settings.spectators) {
      toast(t("settings.spectators_later"));
    }
  }
}

/** The names for which `offers` holds. @template {string} Name @param {Record<Name, boolean>} offers */
const offered = (offers) => /** @type {Name[]} */ (Object.keys(offers)).filter((name) => offers[name]);
