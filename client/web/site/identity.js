// Who is playing. The token lives in script storage, and the server's cookie brings it back if that is cleared.
import { post, Refused } from "./api.js";
import { forgetRooms, recall, remember } from "./storage.js";

/** @type {Wire.Identity | null} */
export let identity = recall("identity");

/** @param {Wire.Identity | null} next */
export function setIdentity(next) {
  // One player's unsent moves must never be sent as another's.
  if (identity && identity.id !== next?.id) forgetRooms();
  identity = next;
  remember("identity", next);
}

/** Renews the cookie, and drops a token that the server no longer knows. */
async function restoreIdentity() {
  try {
    setIdentity(await post("session"));
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    if (error.code === "unauthorized") setIdentity(null);
  }
}

/** Settles once `identity` is what the server says, or the server cannot be reached. */
export const identityRestored = restoreIdentity();

/** Signs up under `name`, unless another tab has signed up meanwhile. @param {string} name */
export async function signUp(name) {
  setIdentity(recall("identity") ?? (await post("players", { name })));
}
