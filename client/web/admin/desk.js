// The operator's page's state, and what changes it.
import { Refused } from "../site/api.js";
import { toast } from "../view/notices.js";
import { ask } from "./api.js";

/** @import { Action, Case, Overview, Person } from "./api.js" */

/** A case reads a player's whole history, so only this many open by themselves. */
const CASES_OPENED = 5;

export const desk = {
  /** @type {Overview | null} */
  overview: null,
  /** Why nothing is shown. */
  closed: "",
  query: "",
  /** @type {Person[] | null} */
  found: null,
  /** The players whose runs are shown. @type {Map<string, Case>} */
  cases: new Map(),
};

/** @param {string} id */
export const personOf = (id) => desk.overview?.people.find((person) => person.id === id);

/** @param {string} why */
function close(why) {
  Object.assign(desk, { overview: null, found: null, cases: new Map(), closed: why });
}

/** A session that has ended takes everything off the screen. @param {Promise<any>} request */
async function inSession(request) {
  try {
    return await request;
  } catch (error) {
    if (error instanceof Refused && error.code === "unauthorized") close("This browser is not signed in.");
    throw error;
  }
}

/** @param {string} id */
async function loadCase(id) {
  try {
    desk.cases.set(id, await inSession(ask("GET", `players/${id}`)));
  } catch (error) {
    if (!(error instanceof Refused && error.code === "not_found")) throw error;
    desk.cases.delete(id);
  }
}

/** @param {string} id */
export const toggleCase = async (id) => desk.cases.delete(id) || loadCase(id);

export async function refresh() {
  const heldBefore = desk.overview?.held ?? [];
  /** @type {Overview} */
  const overview = await inSession(ask("GET", "overview"));
  const opened = overview.held.slice(0, CASES_OPENED).filter((id) => !heldBefore.includes(id));
  await Promise.all([...new Set([...desk.cases.keys(), ...opened])].map(loadCase));
  Object.assign(desk, { overview, closed: "" });
}

/** @param {string} query */
export async function search(query) {
  const found = query.trim() ? await inSession(ask("GET", `players?${new URLSearchParams({ name: query })}`)) : null;
  Object.assign(desk, { query, found });
}

/** @param {string} id @param {Action} action @param {string} done */
export async function act(id, action, done) {
  await inSession(ask("POST", `players/${id}`, action));
  // By id, so that a player who has just been renamed stays in the list.
  if (desk.found?.some((person) => person.id === id)) {
    const [changed] = await inSession(ask("GET", `players?name=${id}`));
    desk.found = desk.found.flatMap((person) => (person.id === id ? (changed ?? []) : person));
  }
  await refresh();
  toast(done);
}

/** @param {"session" | "sessions"} which */
export async function signOut(which) {
  await inSession(ask("DELETE", which));
  close(which === "session" ? "You have signed out." : "Every browser is signed out.");
}
