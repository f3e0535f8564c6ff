// "Carry on alone". The server has the grid as it last heard of it; this device adds its pencil marks and the moves that
// never arrived.

import { post } from "../site/api.js";
import { goTo } from "../site/navigation.js";
import { recall, remember, roomKey } from "../site/storage.js";

const ROUNDS_KEPT = 10;

/**
 * @typedef {{moves: {cell: number, digit: string}[], pencil: Record<number, string>}} LocalWork
 * @typedef {LocalWork & {roundId: string, number: number, terms: Wire.Terms, startsAt: number}} UnfinishedRound
 */

/** The rounds of a room that were played on this device and not solved, the latest first.
 * @param {string} code @returns {UnfinishedRound[]} */
export const unfinishedRounds = (code) => recall(roomKey("unfinished", code)) ?? [];

/** @param {string} code @param {string} roundId @param {UnfinishedRound | null} round null once it is solved */
export function setUnfinished(code, roundId, round) {
  const others = unfinishedRounds(code).filter((other) => other.roundId !== roundId);
  remember(roomKey("unfinished", code), (round ? [round, ...others] : others).slice(0, ROUNDS_KEPT));
}

/** Opens a closed round's puzzle as a game alone. @param {string} roundId */
export async function carryOn(roundId) {
  /** @type {Wire.OwnRoom} */
  const { code } = await post(`replays/${roundId}/carry-on`);
  /** @type {string[]} */
  const rooms = recall("rooms") ?? [];
  const round = rooms.flatMap(unfinishedRounds).find((round) => round.roundId === roundId);
  remember(roomKey("carried", code), round ?? null);
  goTo(`r/${code}`);
}

/** What `carryOn` brought to a room. It is given once. @param {string} code @returns {LocalWork | null} */
export function takeCarriedWork(code) {
  const work = recall(roomKey("carried", code));
  remember(roomKey("carried", code), null);
  return work;
}
