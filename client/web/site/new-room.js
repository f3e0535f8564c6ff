// Makes a room and goes to it.
import { post } from "./api.js";
import { takeName } from "./name-field.js";

/** @param {Wire.Mode} mode @param {Wire.SettingsChange} settings */
export async function openNewRoom(mode, settings = {}, query = "") {
  await takeName();
  /** @type {Wire.RoomCodes} */
  const { code } = await post("rooms", { mode, settings });
  location.assign(`r/${code}${query}`);
}

/** @param {number} width */
export const openSolo = (width, query = "") => openNewRoom("solo", { width, countdown_s: 0 }, query);
