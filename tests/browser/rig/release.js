// Makes another release of the server without building one.
import assert from "node:assert/strict";
import { cpSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const CLIENT = realpathSync(new URL("../../../client/web", import.meta.url));

/**
 * A debug build reads its client from the folder that it was built with. This copies both into `folder`, edits one of
 * the client's files, and overwrites the binary's path to the client with one that is relative to `folder`.
 * @returns {string} the new binary, to be run in `folder`
 */
export function nextRelease(binary, folder, path, edit) {
  cpSync(CLIENT, join(folder, "web"), { recursive: true });
  writeFileSync(join(folder, "web", path), edit(readFileSync(join(CLIENT, path), "utf8")));

  const bytes = readFileSync(binary);
  assert.ok(bytes.includes(CLIENT), `${binary} is not a debug build of this tree`);
  const sameLength = "web".padEnd(Buffer.byteLength(CLIENT), "/");
  for (let at = bytes.indexOf(CLIENT); at >= 0; at = bytes.indexOf(CLIENT, at)) bytes.write(sameLength, at);
  const next = join(folder, "binrace-next");
  writeFileSync(next, bytes, { mode: 0o755 });
  return next;
}
