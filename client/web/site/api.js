// Calls the server's HTTP routes.
import { capital } from "../view/format.js";
import { recall } from "./storage.js";

const TIMEOUT_MS = 15_000;

/** A failure that the person can be told about in its own words. */
export class Refused extends Error {
  /** @param {Wire.ErrorCode | "unreachable"} code @param {string} message */
  constructor(code, message) {
    super(sentence(message));
    this.code = code;
    this.mayPass = code === "unreachable" || code === "store_unavailable" || code === "rate_limited";
  }
}

/** A server's message as a sentence, without the backticks that it has for programmers. @param {string} text */
export const sentence = (text) => capital(text.replaceAll("\x60", "")) + (/[.?!]$/.test(text) ? "" : ".");

export const unreachable = () =>
  new Refused("unreachable", "The server cannot be reached. Check your connection, then try again.");

/** @param {string} method @param {string} path below `api/` @param {object} [body] @returns {Promise<any>} */
export async function call(method, path, body) {
  const token = recall("identity")?.token;
  const response = await fetch(`api/${path}`, {
    method,
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body && { "Content-Type": "application/json" }),
    },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => null);
  if (response?.status === 204) return null;
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  throw answer?.error ? new Refused(answer.error.code, answer.error.message) : unreachable();
}

/** @param {string} path @param {Record<string, string | number | null | undefined>} query empty values are left out */
export function get(path, query = {}) {
  const pairs = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return call("GET", pairs.length ? `${path}?${new URLSearchParams(pairs)}` : path);
}

/** @param {string} path @param {object} [body] */
export const post = (path, body) => call("POST", path, body);

/** For `catch`, where a page can do without the answer. @param {unknown} error */
export function doWithout(error) {
  if (error instanceof Refused) return null;
  throw error;
}
