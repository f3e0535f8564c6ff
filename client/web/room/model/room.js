// Everything that a room's page is drawn from, kept up to date from the socket.

import { useMiniSymbols } from "../../grid/symbols.js";
import { device } from "../../play/backlog.js";
import { Editor } from "../../play/editor.js";
import { Run } from "../../play/run.js";
import { t } from "../../site/language.js";
import { nameText } from "../../view/names.js";
import { toast } from "../../view/notices.js";
import { redraw } from "../../view/screen.js";
import { Debrief } from "./debrief.js";
import { OFFLINE_AFTER_MS, storedRound, storeRound } from "./offline.js";
import { upgraded } from "./older-state.js";
import { Overtaking } from "./overtaking.js";
import { RoomSocket } from "./socket.js";

/** @import { RoundState } from "../../play/run.js" */

export class Room {
  /** Whether there is a `state` to show. */
  arrived = false;
  /** Nothing reads it before `arrived`. @type {Wire.State} */
  state = /** @type {any} */ (null);
  /** The overlay has none, and reads none. @type {Wire.SiteInfo} */
  site = /** @type {any} */ (null);
  /** `code` is the watch code, which gives no seat. */
  byWatchLink = false;
  /** The others' grids, for spectators and finishers. @type {Record<string, string[] | undefined>} */
  grids = {};
  /** The racer whose grid is shown large. @type {string | null} */
  enlarged = null;
  /** @type {Editor | null} */
  editor = null;
  /** Loaded once the room has teams. @type {import("../teams/team-play.js").TeamPlay | null} */
  teams = null;
  debrief = new Debrief();
  overtaking = new Overtaking();
  /** Called after each message has been applied. @type {(message: Wire.ServerMessage) => void} */
  onchange = () => {};
  /** The latest line about each racer, the newest last. @type {Map<string, Wire.Commentary>} */
  #commentary = new Map();
  /** The order in which seats were first seen, since a tournament lists them by rank. @type {Map<string, number>} */
  #order = new Map();

  /** @param {string} code @param {Wire.Role} role */
  constructor(code, role) {
    this.code = code;
    this.role = role;
    this.socket = new RoomSocket(code, { role, device }, (message, first) => this.#receive(message, first));
  }

  /** Joins, or joins again. If the server has not answered in time, a stored round goes on offline. */
  enter(waitMs = OFFLINE_AFTER_MS) {
    // Another tab may have played meanwhile, so the editor is loaded from storage again.
    this.arrived = false;
    this.editor = null;
    this.socket.enter();
    setTimeout(() => {
      const stored = !this.arrived && !this.socket.closeCode && this.role === "player" && storedRound(this.code);
      if (stored) this.#receive({ ...stored.state, type: "state" }, true);
      redraw();
    }, waitMs);
  }

  get isHost() {
    return this.state.code !== undefined;
  }

  get offers() {
    return this.state.offers;
  }

  /** The reader's own. */
  get seat() {
    return this.seatOf(this.state.you?.id);
  }

  /** A watch link is made to be shown, so it keeps the invite off the screen even for the host. */
  get mayInvite() {
    return !this.byWatchLink && !this.offers.quick && (this.role === "player" || this.isHost);
  }

  /** Whether the racers' digits are shown to the reader, and with them the commentary. */
  get seesDigits() {
    const onShow = this.byWatchLink && this.state.terms?.spectators === "digits";
    return onShow || this.seat?.status === "finished" || this.#commentary.size > 0;
  }

  /** The lines about those who are still racing, the newest last. */
  get commentary() {
    return [...this.#commentary.values()].filter((line) => this.seatOf(line.player)?.status === "racing");
  }

  /** The editor, while the reader may move. */
  get playing() {
    return this.arrived && this.editor?.run.racing && !this.editor.run.paused ? this.editor : null;
  }

  /** The reader's first, and the rest in an order that does not change. */
  get seats() {
    const index = (/** @type {Wire.Seat} */ seat) => (seat.id === this.state.you?.id ? -1 : this.indexOf(seat.id));
    return [...this.state.players].sort((a, b) => index(a) - index(b));
  }

  /** A seat for each grid in the round, in the order of `seats`. A team's is one who has not given up, if it has any. */
  get racers() {
    const played = this.seats.filter((seat) => seat.status !== "waiting");
    const standsFor = (/** @type {number} */ team) => {
      const members = played.filter(({ id }) => this.teamOf(id) === team);
      return members.find(({ status }) => status !== "gave_up") ?? members[0];
    };
    return [
      ...new Set(
        played.map((seat) => {
          const team = this.teamOf(seat.id);
          return team ? standsFor(team) : seat;
        }),
      ),
    ];
  }

  /** In the round that is shown, which in its results may not be their team for the next. @param {string | undefined} id */
  teamOf(id) {
    const { terms, outcome } = this.state;
    if (!terms?.teams) return null;
    return (outcome ? outcome.placings.find(({ player }) => player?.id === id) : this.seatOf(id))?.team ?? null;
  }

  /** Whether the reader plays on this player's grid. @param {string} id */
  sharesGrid(id) {
    const own = this.state.you?.id;
    return id === own || (this.teamOf(id) !== null && this.teamOf(id) === this.teamOf(own));
  }

  /** The name of the player's team, or else their own. @param {string} id */
  racerName(id) {
    const team = this.teamOf(id);
    return team ? t("team.name", { teams: this.state.terms?.teams, team }) : this.nameOf(id);
  }

  /** The place that gives the player's lane its colour. @param {string} id */
  laneOf(id) {
    const [team, teams] = [this.teamOf(id), this.state.terms?.teams ?? 0];
    if (!teams) return this.indexOf(id);
    return team
      ? team - 1
      : teams + this.state.players.filter((seat) => !this.teamOf(seat.id)).findIndex((seat) => seat.id === id);
  }

  /** `seats`, and for the host of a large tournament all the entrants beyond its leaders too. */
  get everyone() {
    return this.state.roster?.map((seat) => this.seatOf(seat.id) ?? seat) ?? this.seats;
  }

  /** @param {string | null | undefined} id */
  seatOf(id) {
    return this.state.players.find((seat) => seat.id === id);
  }

  /** @param {string | null} id */
  nameOf(id) {
    const seat = this.seatOf(id);
    return seat && nameText(seat, this.state.players);
  }

  /** A seat's position in the order of arrival. @param {string} id */
  indexOf(id) {
    return this.#order.get(id) ?? 0;
  }

  start() {
    return this.socket.ask({ type: "start" });
  }

  togglePause() {
    return this.socket.ask({ type: this.state.you?.paused ? "resume" : "pause" });
  }

  /** @param {Wire.ServerMessage} message @param {boolean} first the first `state` on its socket */
  #receive(message, first) {
    if (message.type === "state") this.#applyState(upgraded(message), first);
    else if (this.arrived) this.#applyUpdate(message);
    if (this.arrived) this.onchange(message);
  }

  /** @param {Wire.State} state @param {boolean} first */
  #applyState(state, first) {
    const before = this.editor?.run;
    const wasRacing = before?.racing;
    const newRound = state.round_id !== this.state?.round_id;
    const digitsHidden = state.terms?.spectators !== this.state?.terms?.spectators && !state.you;
    if (newRound || first || digitsHidden) this.#commentary.clear();
    if (newRound || digitsHidden) this.grids = {};
    if (newRound) Object.assign(this, { debrief: new Debrief(), overtaking: new Overtaking() });
    if (state.kind === "mini") useMiniSymbols();
    if (newRound || !state.puzzle || !state.you) this.editor = null;
    this.state = state;
    this.arrived = true;
    for (const { id } of state.players) if (!this.#order.has(id)) this.#order.set(id, this.#order.size);
    if (state.puzzle && state.you) this.#updateEditor(/** @type {RoundState} */ (state), first);
    if (state.you && this.socket.joined) storeRound(this.code, this.site, state);

    const run = newRound ? before : this.editor?.run;
    if (first && wasRacing && (newRound || !run?.racing) && !run?.solved && run?.unansweredMoves.length) {
      toast(t("room.closed_offline"), "alert");
    }
  }

  /** @param {RoundState} state @param {boolean} first */
  #updateEditor(state, first) {
    if (!this.editor) this.editor = new Editor(this.code, new Run(this.code, state, this.socket));
    else if (first) this.editor.continueWith(new Run(this.code, state, this.socket));
    else this.editor.run.update(state);
    this.editor.saveUnfinished();
  }

  /** @param {Wire.ServerMessage} message */
  #applyUpdate(message) {
    const { state, editor } = this;
    switch (message.type) {
      case "moved":
      case "checked":
      case "hinted":
        editor?.answered(message);
        break;
      case "team_moved":
        editor?.teamMoved(message);
        break;
      case "error":
        if (message.seq != null) editor?.run.refused(message.seq);
        break;
      case "progress":
        for (const seat of state.players) seat.filled = message.filled[seat.id] ?? seat.filled;
        break;
      case "grids":
        Object.assign(this.grids, message.grids);
        break;
      case "finished":
        Object.assign(this.seatOf(message.player) ?? {}, { status: "finished", time_ms: message.time_ms });
        break;
      case "saved":
        if (state.you && message.round_id === state.round_id) state.you.saved = true;
        break;
      case "watching":
        state.watching = message.count;
        break;
      case "place":
        if (state.you) state.you.place = message.place;
        break;
      case "commentary":
        this.#commentary.delete(message.player);
        this.#commentary.set(message.player, message);
        break;
      case "commentary_ended":
        this.#commentary.delete(message.player);
        break;
    }
  }
}
