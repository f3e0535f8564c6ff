// A race's lobby and results.
import { preferences } from "../site/preferences.js";
import { button, linkButton, primary } from "../view/controls.js";
import { h } from "../view/dom.js";
import { count, time } from "../view/format.js";
import { card, heading } from "../view/frame.js";
import { inviteCard } from "./invite.js";
import { nextRound } from "./next-round.js";
import { afterwards, ranking, savedNote } from "./outcome.js";
import { addComputerButton, seatButton, seatList } from "./seats.js";

/** @param {Room} room */
export function lobby(room) {
  const { players, host } = room.state;
  const waiting = `Waiting for ${room.nameOf(host) ?? "the host"} to start.`;
  const alone = players.length === 1 && h("p.muted", "Nobody to race yet? A computer will.");
  return [
    heading("Race", room.isHost ? "Everyone gets the same puzzle. The first to solve it wins." : waiting),
    room.isHost && inviteCard(room),
    card("Puzzle", nextRound(room)),
    card(
      count(players.length, "player"),
      seatList(room),
      room.isHost && h("div.spread.wrap", alone, addComputerButton(room)),
    ),
    !room.isHost && inviteCard(room),
    h(
      "div.dock",
      room.isHost ? primary("Start", () => room.socket.ask({ type: "start" })) : readyButton(room, "I'm ready"),
    ),
  ];
}

/** @param {Room} room @param {string} label */
function readyButton({ seat, socket }, label) {
  if (!seat) return null;
  const toggle = () => socket.ask({ type: "ready", ready: !seat.ready });
  return button(seat.ready ? "Ready. Waiting for the others…" : label, toggle, { class: !seat.ready && "primary" });
}

/** @param {Room} room */
export function results(room) {
  const { state, seat, isHost } = room;
  const winner = state.players.find((seat) => seat.rank === 1 && seat.status === "finished");
  const title = !winner ? "Nobody finished" : winner === seat ? "You win" : `${room.nameOf(winner.id)} wins`;
  const own = seat?.time_ms != null && ` You solved it in ${time(seat.time_ms)}. ${savedNote(room)}`;
  const start = () => room.socket.ask({ type: "start" });
  // A rematch starts by itself only once two people are ready.
  const company = seat && state.players.some((other) => other !== seat && other.kind !== "computer" && other.connected);
  return [
    heading(title, [`Round ${state.round}.`, own]),
    card(null, ranking(room, isHost ? (seat) => seatButton(room, seat) : undefined)),
    afterwards(room),
    card("Next round", nextRound(room), isHost && h("div.row", addComputerButton(room))),
    // Its address holds the room's code.
    room.role === "player" &&
      !preferences.hideLink &&
      linkButton(
        "This room's boards",
        `boards?room=${room.code}&size=${state.terms?.width}x${state.terms?.height}`,
        "plain",
      ),
    h(
      "div.dock",
      isHost && !company
        ? primary("Rematch", start)
        : [readyButton(room, "Rematch"), isHost && button("Start now", start, { class: "aside" })],
    ),
  ];
}
