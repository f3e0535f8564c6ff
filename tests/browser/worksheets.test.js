// Worksheets as they come out of a printer: from the page, and from the command line.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { audit } from "./rig/audit.js";
import { scene } from "./rig/scene.js";
import { BINARY, solve } from "./rig/server.js";
import { PHONE } from "./rig/stage.js";

/** The grids that are not whole within their place. Columns split a page as a printer does, and can be measured. */
async function spilled(page) {
  await page.emulateMedia({ media: "print" });
  const captions = await page.evaluate(() => {
    Object.assign(document.body.style, { height: "255mm", width: "190mm", columns: "190mm", columnFill: "auto" });
    const spills = (figure) => {
      const [place, grid] = [figure, figure.lastElementChild].map((box) => box.getBoundingClientRect());
      return figure.getClientRects().length > 1 || grid.bottom > place.bottom + 1 || grid.right > place.right + 1;
    };
    const found = [...document.querySelectorAll("figure")].filter(spills);
    document.body.style.cssText = "";
    return found.map((figure) => figure.firstElementChild.textContent);
  });
  await page.emulateMedia({ media: null });
  return captions;
}

/** The number of pages on each size of paper. With $SCREENSHOTS set, the files are saved. */
async function printed({ page }, name) {
  assert.deepEqual(await spilled(page), [], name);
  const pages = [];
  for (const format of ["A4", "Letter"]) {
    const path = process.env.SCREENSHOTS && fileURLToPath(new URL(`../output/${name}-${format}.pdf`, import.meta.url));
    pages.push((await page.pdf({ format, path })).toString("latin1").match(/\/Type \/Page\b/g).length);
  }
  return pages;
}

scene("a teacher prints eight puzzles with signs, in Dutch, with the answers on a last page", async (stage) => {
  const teacher = await stage.person("Ms Claes", { ...PHONE, locale: "nl-BE" });
  await teacher.page.goto("./");
  await teacher.press("Werkbladen");
  await teacher.page.locator("[name=variant]").selectOption("signs");
  await teacher.field("Aantal puzzels").fill("8");

  const [answer] = await Promise.all([
    teacher.page.waitForResponse("**/api/worksheet"),
    teacher.press("Maak de bladen"),
  ]);

  for (const { puzzle, solution } of (await answer.json()).puzzles) assert.equal(solution.join(""), solve(puzzle));
  assert.deepEqual(await teacher.texts(".sheet h2", 3), ["Binaire puzzels", "Binaire puzzels", "Oplossingen"]);
  await teacher.sees("Vakjes met = ertussen zijn gelijk.");
  await audit(teacher, "worksheets");
  await teacher.page.emulateMedia({ colorScheme: "dark" });
  assert.deepEqual(await printed(teacher, "worksheet-page"), [3, 3]);
  await teacher.field("Puzzels per bladzijde").selectOption("1");
  assert.deepEqual(await printed(teacher, "worksheet-page-1"), [9, 9]);
});

scene("no sheet from the command line spills over its page", async (stage) => {
  const printer = await stage.person("printer");
  for (const [size, count, pages] of [
    ["10", 12, 3],
    ["14", 4, 2],
    ["6x14", 3, 2],
    ["40x30", 1, 2],
  ]) {
    const html = execFileSync(BINARY, ["generate", "--size", size, "--count", count, "--format", "html"]);
    await printer.page.setContent(String(html));

    assert.deepEqual(await printed(printer, `worksheet-${size}`), [pages, pages], size);
  }
});
