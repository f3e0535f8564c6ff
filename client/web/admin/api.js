// The operator's routes, and the shapes of their answers. They are the page's own, and no part of the protocol.
import { call } from "../site/api.js";

/**
 * @typedef {{id: string, name: string, shown_as: string | null, listed_as: string | null, created_at: number,
 *   bot: boolean, held: boolean, banned: boolean, name_fixed: boolean}} Person
 * @typedef {{waits: number, median_ms: number, spread: number, slowdown: number | null}} Beat
 * @typedef {{cells: number, unforced: number, far: number, wrong_guesses: number, beat: Beat | null,
 *   burst: boolean}} Evidence
 * @typedef {{key: string, round_id: string, finished_at: number, mode: Wire.Mode, width: number, height: number,
 *   time_ms: number, counts: boolean, released: boolean, interleaved: boolean, evidence: Evidence | null,
 *   weight: number | null}} Run
 * @typedef {{player: Person, runs: Run[], results: number, standings: [string, number][]}} Case
 * @typedef {{player: string, by: string, at: number, reason: Wire.ReportReason, round_id: string | null,
 *   note: string | null}} Report
 * @typedef {{at: number, by: "command" | {session: string}, action: string, player: string | null,
 *   key: string | null}} LogEntry
 * @typedef {{sockets: number, rooms_in_use: number, busiest: Wire.RoomSummary[]}} Live
 * @typedef {{now: number, nodes: (Live | null)[], reports: Report[], held: string[], held_count: number,
 *   new_names: string[], log: LogEntry[], people: Person[]}} Overview
 * @typedef {{action: string, key?: string, name?: string}} Action
 */

/** It sends no player's token: the session's cookie is all that counts.
 * @param {string} method @param {string} path @param {object} [body] */
export const ask = (method, path, body) => call(method, `admin/${path}`, body, null);

/** @param {string} round @param {string} player */
export const replayLink = (round, player) => `replay/${encodeURIComponent(round)}?operator=${player}`;

/** The page is in English, whatever the browser's language. @param {number} at */
export const when = (at) => new Date(at).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en-GB")} ${noun}${count === 1 ? "" : "s"}`;
