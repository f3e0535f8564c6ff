// What a room shows once its players share grids. It is loaded only then.
import { authorMarks, cursorFrame, memberMark } from "../../grid/authors.js";
import { cellAt, positionOf } from "../../grid/rules.js";
import { keepFocus } from "../../play/pad.js";
import { t } from "../../site/language.js";
import { button, icon } from "../../view/controls.js";
import { h } from "../../view/dom.js";
import { cellName } from "../../view/format.js";
import { redraw } from "../../view/screen.js";
import { seatName } from "../parts/lanes.js";
import { teamField, teamsCard } from "./choosing.js";
import { teamRanking } from "./ranking.js";

/** A held arrow key moves faster than anyone needs to see. */
const CURSOR_EVERY_MS = 120;
const POINT_SHOWN_MS = 6000;

export class TeamPlay {
  #room;
  /** @type {string | null} */
  #roundId = null;
  /** The reader's team in this round, in the order first seen, so that nobody's colour changes. @type {string[]} */
  #members = [];
  /** By player. @type {Map<string, number>} */
  #cursors = new Map();
  /** By player. @type {Map<string, {cell: number, at: number}>} */
  #points = new Map();
  #cursorTimer = 0;
  /** The teammates who were connected at the last `state`. */
  #audience = "";

  /** @param {Room} room */
  constructor(room) {
    this.#room = room;
    this.#followState();
  }

  /** After the room has applied it. @param {Wire.ServerMessage} message */
  receive(message) {
    if (message.type === "state") return this.#followState();
    const { puzzle } = this.#room.state;
    if (
      !puzzle ||
      !(message.type === "team_moved" || message.type === "team_cursor" || message.type === "team_pointed")
    )
      return;
    const cell = cellAt(puzzle, [message.row, message.col]);
    if (message.type === "team_pointed") this.#showPoint(message.player, cell);
    else this.#cursors.set(message.player, cell);
  }

  #followState() {
    const room = this.#room;
    const { round_id: roundId, players, you, outcome } = room.state;
    if (roundId !== this.#roundId) {
      [this.#roundId, this.#members, this.#audience] = [roundId, [], ""];
      this.#cursors.clear();
      this.#points.clear();
    }
    const team = room.teamOf(you?.id);
    const ids = [
      ...players.map(({ id }) => id),
      ...(outcome?.placings.flatMap(({ player }) => player?.id ?? []) ?? []),
    ];
    this.#members = [...new Set([...this.#members, ...ids.filter((id) => team && room.teamOf(id) === team)])];
    if (room.editor) room.editor.onselect = () => this.#sendCursorSoon();
    // The server keeps no cursors, so whoever has just connected is told.
    const audience = this.#members.filter((id) => room.seatOf(id)?.connected).join();
    if (audience !== this.#audience) this.#sendCursorSoon();
    this.#audience = audience;
  }

  #sendCursorSoon() {
    this.#cursorTimer ||= setTimeout(() => {
      this.#cursorTimer = 0;
      this.#send("cursor", this.#room.playing?.view.selected);
    }, CURSOR_EVERY_MS);
  }

  /** @param {"cursor" | "point"} type @param {number | null | undefined} cell */
  #send(type, cell) {
    const run = this.#room.playing?.run;
    if (run?.inTeam && cell != null)
      run.connection.send({ type, round_id: run.roundId, ...positionOf(run.puzzle, cell) });
  }

  /** @param {number | null} cell */
  point(cell) {
    const { playing: editor, socket, state } = this.#room;
    if (!editor?.run.inTeam || !state.you) return;
    editor.pick = null;
    if (cell === null) return editor.advise({ text: t("play.select_first") });
    if (!socket.joined) return editor.advise({ text: t("team.point_offline") });
    this.#send("point", cell);
    this.#showPoint(state.you.id, cell);
  }

  /** @param {string} player @param {number} cell */
  #showPoint(player, cell) {
    const { playing: editor, state } = this.#room;
    if (!editor) return;
    const { row, col } = positionOf(editor.run.puzzle, cell);
    const facts = { name: this.#room.nameOf(player) ?? t("name.someone"), cell: cellName([row, col]) };
    const own = player === state.you?.id;
    const point = { cell, at: performance.now() };
    // In a zoomed grid the cell may be out of view.
    const goThere = [
      " ",
      button(t("team.go_there"), () => editor.select(cell), { class: "tinted", onmousedown: keepFocus }),
    ];
    const advice = { text: t(own ? "team.you_point" : "team.points", facts), button: !own && goThere };
    this.#points.set(player, point);
    editor.advise(advice);
    setTimeout(() => {
      if (this.#points.get(player) === point) this.#points.delete(player);
      if (editor.advice === advice) editor.advice = null;
      redraw();
    }, POINT_SHOWN_MS);
  }

  /** What the play screen adds for a team. @param {Editor} editor */
  playParts(editor) {
    const { puzzle, authors, inTeam } = editor.run;
    if (!inTeam) return undefined;
    const room = this.#room;
    /** @param {string} id @param {number} cell @param {string} key @param {string} [kind] */
    const frame = (id, cell, key, kind) =>
      cursorFrame(puzzle, {
        key,
        cell,
        kind,
        member: Math.max(0, this.#members.indexOf(id)),
        name: room.nameOf(id) ?? "",
      });
    const isPlaying = (/** @type {string} */ id) =>
      room.socket.joined && room.seatOf(id)?.connected && room.seatOf(id)?.status === "racing";
    const togglePointing = () => {
      editor.pick = editor.pick ? null : (cell) => this.point(cell);
      if (editor.pick) editor.advise({ text: t("team.point_how") });
      else editor.advice = null;
    };
    return {
      layer: [
        authorMarks(puzzle, authors, this.#members),
        [...this.#cursors].map(([id, cell]) => isPlaying(id) && !this.#points.has(id) && frame(id, cell, id)),
        [...this.#points].map(([id, { cell, at }]) => frame(id, cell, `${id} ${at}`, "point")),
      ],
      tool: button([icon("point"), h("small", t("team.point"))], togglePointing, {
        "aria-pressed": Boolean(editor.pick),
      }),
    };
  }

  /** The reader's team, with the number of cells that each has filled. `brief` fits it on one line. */
  roster(brief = false) {
    const room = this.#room;
    const authors = [...(room.editor?.run.authors.values() ?? [])];
    const item = (/** @type {string} */ id, /** @type {number} */ member) => {
      const seat = room.seatOf(id);
      const name =
        seat &&
        (brief ? h("bdi", room.nameOf(id)) : seatName(room, seat, seat.status === "gave_up" && t("tag.gave_up")));
      return (
        name &&
        h("li", { key: id }, memberMark(member), name, " ", h("b", authors.filter((author) => author === id).length))
      );
    };
    const items = this.#members.map(item);
    return brief
      ? h("ul.track.roster", { "aria-hidden": true }, items)
      : h("ul.roster", { "aria-label": t("team.who_filled") }, items);
  }

  /** For the team's finished grid. */
  finishLayer() {
    const run = this.#room.editor?.run;
    return run?.inTeam && authorMarks(run.puzzle, run.authors, this.#members, true);
  }

  ranking() {
    return teamRanking(this.#room, this.#members);
  }

  card() {
    return teamsCard(this.#room);
  }

  /** @param {string} player */
  field(player) {
    return teamField(this.#room, player);
  }
}
