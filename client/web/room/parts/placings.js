// The rows of a round's outcome: who each is about, the tags beside their name, and their result.
import { t } from "../../site/language.js";
import { time } from "../../view/format.js";
import { isScripted } from "../../view/names.js";
import { nextRoundMarks } from "./lanes.js";

/** @param {Wire.Placing} placing @param {number} index */
export const playerOf = ({ player, kind }, index) => ({
  ...(player ?? { id: `erased ${index}`, name: t("name.former") }),
  kind,
});

/** One for each grid. A team's is its best-placed member's, since one who gave up has no time.
 * @param {Wire.Placing[]} placings */
export const onePerGrid = (placings) =>
  placings.filter((placing) => !placing.team || placing === placings.find(({ team }) => team === placing.team));

/** The time, or else the right digits less the wrong. @param {Wire.Placing} placing @param {number} total empty cells */
export const resultText = ({ time_ms: timeMs, net_right: right }, total) =>
  timeMs === null ? `${right}/${total}`.replace("-", "−") : time(timeMs);

/** @param {Room} room @param {Wire.Placing} placing */
export function placingMarks(room, { player, status, head_start: headStart }) {
  const { you, offers } = room.state;
  const seat = room.seatOf(player?.id);
  return [
    seat && seat.id === you?.id && t("tag.you"),
    // Whoever has gone on to their next quick race has not left this one.
    !offers.quick && (seat ? !seat.connected && !isScripted(seat) && t("tag.away") : t("tag.left")),
    status === "gave_up" && (seat || offers.quick) && t("tag.gave_up"),
    headStart > 0 && t("tag.cells_ahead", { count: headStart }),
    ...(seat ? nextRoundMarks(seat) : []),
  ];
}
