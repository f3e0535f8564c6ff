// The settings that only a tournament has: its start, its repeat and its rounds.
import { t } from "../../site/language.js";
import { button, field, select } from "../../view/controls.js";
import { h } from "../../view/dom.js";
import { numberField, readShape, shapeFields } from "./shape-fields.js";

const MOST_ROUNDS = 10;
const repeatNames = () => ({ never: t("repeat.never"), daily: t("repeat.daily"), weekly: t("repeat.weekly") });
/** @type {Wire.RoundPlan} */
const NEW_ROUND = { width: 8, height: 8, difficulty: "medium", variant: "classic", time_limit_s: 300 };

/** As a `datetime-local` field holds it. @param {number | undefined} at */
const localText = (at) =>
  at ? new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 16) : "";

export class TournamentFields {
  #initial;
  /** By the prefix of each round's field names. */
  #rounds;
  #added = 0;

  /** @param {Wire.Settings} initial what the fields start from */
  constructor(initial) {
    this.#initial = initial;
    this.#rounds = new Map(initial.rounds?.map((round) => [`${this.#added++}.`, round]));
  }

  view() {
    const { starts_at: startsAt, repeat, break_s: breakS } = this.#initial;
    const rounds = [...this.#rounds].map(([prefix, round], index) =>
      h(
        "fieldset",
        { key: prefix },
        h("legend", t("round.number", { round: index + 1 })),
        shapeFields(round, prefix, [
          numberField(t("setting.time_limit_s"), `${prefix}limit`, round.time_limit_s, [1, 86_400]),
          this.#rounds.size > 1 && button(t("action.remove"), () => this.#rounds.delete(prefix)),
        ]),
      ),
    );
    const formats = { total_time: t("knockout.total_time"), knockout: t("knockout.choice") };
    return [
      field(t("setting.format"), select(formats, { name: "format", value: this.#initial.format ?? "total_time" })),
      field(t("setting.starts_at"), h("input", { type: "datetime-local", name: "start", value: localText(startsAt) })),
      h(
        "div.fields",
        field(t("setting.repeat"), select(repeatNames(), { name: "repeat", value: repeat ?? "never" })),
        numberField(t("setting.break_s"), "break", breakS, [0, 3600]),
      ),
      rounds,
      rounds.length < MOST_ROUNDS &&
        button(t("settings.add_round"), () => this.#rounds.set(`${this.#added++}.`, NEW_ROUND)),
    ];
  }

  /** @param {Record<string, string>} fields @param {Wire.Settings} settings the room's @returns {Wire.SettingsChange} */
  changes(fields, settings) {
    const moved = fields.start !== localText(settings.starts_at);
    const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const repeat = /** @type {Wire.Repeat} */ (fields.repeat);
    const format = /** @type {Wire.TournamentFormat} */ (fields.format);
    const rounds = [...this.#rounds.keys()].map((prefix) => ({
      ...readShape(fields, prefix),
      time_limit_s: Number(fields[`${prefix}limit`]),
    }));
    return {
      ...(moved && { starts_at: fields.start ? new Date(fields.start).getTime() : null, timezone }),
      ...(format !== (settings.format ?? "total_time") && { format }),
      ...(repeat !== (settings.repeat ?? "never") && { repeat }),
      ...(Number(fields.break) !== settings.break_s && { break_s: Number(fields.break) }),
      ...(JSON.stringify(rounds) !== JSON.stringify(settings.rounds) && { rounds }),
    };
  }
}
