// What a person does and sees on one page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { readLanguages } from "../../../client/catalogue.js";
import { GridOnPage } from "./grid.js";

const MOST_TABS = 40;

export class Person {
  constructor(name, page) {
    this.name = name;
    this.page = page;
    this.grid = new GridOnPage(page);
  }

  /** The same browser profile, in another tab. */
  async newTab() {
    return new Person(this.name, await this.page.context().newPage());
  }

  /** Lets the page import the client's modules one by one, as `source/grid/rules.js`. */
  serveSource() {
    return this.page.route("**/source/**", (route) => {
      const path = route.request().url().split("/source/")[1];
      // The bundler compiles the languages, and lists them.
      const file = path.includes("languages/") ? `dist/${path.replace("site/", "")}` : `web/${path}`;
      const source = readFileSync(new URL(`../../../client/${file}`, import.meta.url), "utf8");
      const codes = Object.fromEntries(Object.keys(readLanguages()).map((code) => [code, code]));
      return route.fulfill({
        contentType: "text/javascript",
        body: source.replaceAll("LANGUAGES", JSON.stringify(codes)),
      });
    });
  }

  /** A button or a link, in the topmost dialog if one is open. */
  control(name) {
    const scope = this.page.locator("body:not(:has(> dialog[open])), dialog[open]:not(:has(~ dialog[open]))");
    const named = { name, exact: true };
    return scope.getByRole("button", named).or(scope.getByRole("link", named));
  }

  press(name) {
    return this.control(name).click();
  }

  /** Tabs until the control has the focus, and presses Enter. */
  async pressByKeyboard(name) {
    const hasFocus = () => this.control(name).evaluate((control) => control === document.activeElement);
    for (let tabs = 0; !(await hasFocus()); tabs++) {
      assert.ok(tabs < MOST_TABS, `Tab does not reach ${name}`);
      await this.page.keyboard.press("Tab");
    }
    await this.page.keyboard.press("Enter");
  }

  /** Presses a button that opens a dialog, and waits for that. */
  async open(name, title = name) {
    await this.press(name);
    await this.page.getByRole("dialog", { name: title }).waitFor();
  }

  /** Presses a dialog's button, and waits for the dialog to close. */
  async conclude(name) {
    const dialog = await this.page.locator("dialog[open]").last().elementHandle();
    await this.press(name);
    await dialog.waitForElementState("hidden");
  }

  /** Does something from the menu that asks to be confirmed. */
  async confirmFromMenu(name) {
    await this.open("Menu");
    await this.open(name);
    await this.conclude(name);
    await this.page.getByRole("dialog").waitFor({ state: "detached" });
  }

  field(label) {
    return this.page
      .getByLabel(label, { exact: true })
      .or(this.page.getByRole("combobox", { name: label, exact: true }));
  }

  #shown(text, within) {
    return this.page.locator(within).getByText(text).filter({ visible: true });
  }

  sees(text, within = "#page, dialog, #toasts") {
    return this.#shown(text, within).first().waitFor();
  }

  /** For what is shown only for a moment, and could be missed by looking now and then: it must appear once `act` begins. */
  async glimpses(text, act) {
    await this.page.evaluate((text) => {
      globalThis.glimpsed = false;
      new MutationObserver((changes, observer) => {
        const added = changes.flatMap((change) =>
          change.type === "characterData" ? [change.target] : [...change.addedNodes],
        );
        if (!added.some((node) => node.textContent.includes(text))) return;
        globalThis.glimpsed = true;
        observer.disconnect();
      }).observe(document.body, { childList: true, characterData: true, subtree: true });
    }, text);
    await act();
    await this.page.waitForFunction(() => globalThis.glimpsed);
  }

  stopsSeeing(text, within = "#page, dialog, #toasts") {
    return this.#shown(text, within).first().waitFor({ state: "detached" });
  }

  /** The text of each match, once there are `count` of them. */
  async texts(selector, count = 1) {
    await this.page
      .locator(selector)
      .nth(count - 1)
      .waitFor();
    const texts = await this.page.locator(selector).allInnerTexts();
    return texts.map((text) => text.replace(/\s+/g, " ").trim());
  }

  async takeName() {
    await this.field("Your name").fill(this.name);
  }

  async join(link) {
    await this.page.goto(link);
    await this.takeName();
    await this.press("Join");
    await this.page.getByRole("button", { name: "Menu" }).waitFor();
  }

  /** Signs up and makes the room through the API, for tests that are about something else. */
  async makeRoom(mode, settings) {
    const { request } = this.page.context();
    this.identity ??= await (await request.post("api/players", { data: { name: this.name } })).json();
    const headers = { Authorization: `Bearer ${this.identity.token}` };
    this.room = await (await request.post("api/rooms", { headers, data: { mode, settings } })).json();
  }

  async openRoom(mode, settings, query = "") {
    await this.makeRoom(mode, settings);
    await this.page.goto(`r/${this.room.code}${query}`);
    await this.page.getByRole("button", { name: "Menu" }).waitFor();
  }

  /** Presses a button that copies something, and gives what it copied. */
  async copied(name) {
    await this.control(name).waitFor();
    await this.glimpses("copied", () => this.press(name));
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async clockSeconds() {
    const [minutes, seconds] = (await this.texts(".clock"))[0].split(":").map(Number);
    return minutes * 60 + seconds;
  }
}
