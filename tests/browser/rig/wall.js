// Checks a screen that nobody can scroll, such as a projector's or a stream's, at the two sizes that those have.
// With $SCREENSHOTS set, it also saves the screen at each.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";

const OUTPUT = fileURLToPath(new URL("../../output/", import.meta.url));
export const WALL = { viewport: { width: 1280, height: 720 } };
const SIZES = [{ width: 1920, height: 1080 }, WALL.viewport];

/** There are `count` matches of `selector`, each wholly on the screen, uncut, and in type of at least `leastPx` at 720p. */
export async function assertAllShown({ page }, name, selector, count, leastPx) {
  await page.waitForFunction(
    ([selector, count]) => document.querySelectorAll(selector).length === count,
    [selector, count],
  );
  for (const size of SIZES) {
    await page.setViewportSize(size);
    if (process.env.SCREENSHOTS) await page.screenshot({ path: `${OUTPUT}${name}-${size.height}p.png` });
    const faults = await page.$$eval(
      selector,
      (all, leastPx) =>
        all.flatMap((element) => {
          const { left, top, right, bottom } = element.getBoundingClientRect();
          const px = Number.parseFloat(getComputedStyle(element).fontSize);
          return [
            (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight) && "is off the screen",
            element.scrollWidth > element.clientWidth + 1 && "is cut short",
            px < (leastPx * innerHeight) / 720 && `is ${px} px`,
          ].flatMap((fault) => (fault ? `${element.textContent} ${fault}` : []));
        }),
      leastPx,
    );
    assert.deepEqual(faults, [], `${name} at ${size.height}p`);
  }
}
