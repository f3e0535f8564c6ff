// Who a row of a round's outcome is about, and the tags beside their name.
import { t } from "../../site/language.js";
import { isScripted } from "../../view/names.js";
import { nextRoundMarks } from "./lanes.js";

/** @param {Wire.Placing} placing @param {number} index */
export const playerOf = ({ player, kind }, index) => ({
  ...(player ?? { id: `erased ${index}`, name: t("name.former") }),
  kind,
});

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
