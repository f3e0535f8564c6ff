// Declares a browser test. The tests of one file share a Chromium, and nothing else.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launchChromium, Stage } from "./stage.js";

let browser;
before(async () => {
  browser = await launchChromium();
});
after(() => browser?.close());

export function scene(name, play, serverOptions) {
  test(name, { timeout: 300_000 }, async (t) => {
    const stage = new Stage(browser);
    t.after(() => stage.clear());
    await stage.server.start(serverOptions);
    try {
      await play(stage, t);
    } catch (error) {
      for (const screen of await stage.screens()) t.diagnostic(screen);
      throw error;
    } finally {
      // A page error explains a time-out better than the time-out does.
      assert.deepEqual(stage.faults, []);
    }
  });
}
