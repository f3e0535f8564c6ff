// Checks a screen as it stands: axe-core in both themes, and no sideways overflow from the narrowest phone up, in any language.
// With $SCREENSHOTS set, it also saves the screen at each size in both themes, and in each language.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { checkLanguages } from "./languages.js";

const OUTPUT = fileURLToPath(new URL("../../output/", import.meta.url));
const NARROWEST = { width: 320, height: 568 };
const TALL_PHONE = { width: 390, height: 760 };
const ON_ITS_SIDE = { width: 844, height: 390 };
const SIZES = [NARROWEST, TALL_PHONE, ON_ITS_SIDE, { width: 820, height: 1100 }, { width: 1440, height: 900 }];

async function violations(page, options) {
  const found = await page.evaluate(
    (options) => globalThis.axe.run({ resultTypes: ["violations"], ...options }),
    options,
  );
  return found.violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}

const overflowPx = (page) =>
  page.evaluate(() =>
    Math.max(...[...document.querySelectorAll("html, dialog")].map((box) => box.scrollWidth - box.clientWidth)),
  );

export async function audit({ page }, name) {
  const original = page.viewportSize();
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.evaluate(axe.source);
  for (const size of process.env.SCREENSHOTS ? SIZES : [NARROWEST]) {
    await page.setViewportSize(size);
    for (const colorScheme of process.env.SCREENSHOTS ? ["dark", "light"] : []) {
      await page.emulateMedia({ colorScheme });
      const fullPage = !(await page.locator("dialog, .play").count());
      await page.screenshot({ path: `${OUTPUT}${name}-${size.width}-${colorScheme}.png`, fullPage });
    }
    assert.ok((await overflowPx(page)) <= 0, `${name} overflows at ${size.width} px`);
  }
  await page.setViewportSize(NARROWEST);
  await checkLanguages(page, name, async (language) => {
    if (process.env.SCREENSHOTS) await page.screenshot({ path: `${OUTPUT}${name}-${language}.png`, fullPage: true });
  });
  await page.setViewportSize(original);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.deepEqual(await violations(page, { runOnly: ["color-contrast"] }), [], `${name}, dark`);
  await page.emulateMedia({ colorScheme: "light" });
  assert.deepEqual(await violations(page, {}), [], name);
}

/** On the narrowest phone, on one on its side and in a tall window, `notice` lies over nothing that matches `grid`. */
export async function assertUncovered({ page }, grid, notice) {
  const original = page.viewportSize();
  for (const size of [NARROWEST, ON_ITS_SIDE, TALL_PHONE]) {
    await page.setViewportSize(size);
    const [grids, notices] = await page.evaluate(
      (selectors) => {
        scrollTo(0, 0);
        return selectors.map((selector) =>
          [...document.querySelectorAll(selector)].map((box) => box.getBoundingClientRect().toJSON()),
        );
      },
      [grid, notice],
    );
    assert.ok(grids.length && notices.length);
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    assert.ok(!grids.some((a) => notices.some((b) => meet(a, b))), `${notice} covers ${grid} at ${size.width} px`);
  }
  await page.setViewportSize(original);
}
