// A server and any number of browser profiles for one test. A page error or a CSP violation fails the test.
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";
import { noteUsersText } from "./languages.js";
import { Person } from "./person.js";
import { findBrowser } from "./processes.js";
import { PLAIN_HOST, Server } from "./server.js";

export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
const WAIT_MS = 60_000;

/** This list replaces Playwright's own, so it repeats what matters of that. The last three take a third off each new profile. */
const FEATURES_OFF = [
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsUpgrades",
  "HttpsFirstBalancedModeAutoEnable",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
  "AimEnabled",
  "LensOverlay",
  "SpareRendererForSitePerProcess",
  "WebUIOmniboxAimPopup",
  "WebUIOmniboxPopup",
];

export function launchChromium(flags = [], featuresOff = []) {
  return chromium.launch({
    executablePath: findBrowser("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    args: [
      "--disable-gpu",
      "--disable-quic",
      `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`,
      "--no-proxy-server",
      `--disable-features=${[...FEATURES_OFF, ...featuresOff]}`,
      ...flags,
    ],
  });
}

/** Chromium can hang when a profile is closed in mid-navigation, as after a failed test. That must not hang the run. */
const closeInTime = (closing) => Promise.race([closing, setTimeout(WAIT_MS, null, { ref: false })]);

export class Stage {
  server = new Server();
  faults = [];
  #browser;
  #toClose = [];
  #people = [];

  constructor(browser) {
    this.#browser = browser;
  }

  /** Someone with a browser profile of their own, who has not been to the site. */
  async person(name, options = {}) {
    const context = await this.#browser.newContext({
      baseURL: this.server.publicUrl ?? this.server.url,
      viewport: { width: 1000, height: 720 },
      reducedMotion: "reduce",
      locale: "en-GB",
      serviceWorkers: "block",
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    this.#toClose.push(context);
    await context.addInitScript(noteUsersText);
    context.setDefaultTimeout(WAIT_MS);
    context.on("weberror", (fault) => this.faults.push(`${name}: ${fault.error().stack}`));
    context.on("console", (line) => /Content Security Policy/i.test(line.text()) && this.faults.push(line.text()));
    this.#people.push(new Person(name, await context.newPage()));
    return this.#people.at(-1);
  }

  /** What each person's page says. A time-out tells only what it does not. */
  screens() {
    const read = async ({ name, page }) => {
      const text = await page.innerText("body", { timeout: 5_000 }).catch((error) => error.message);
      return `${name} at ${page.url()}: ${text.replace(/\s+/g, " ").slice(0, 1000)}`;
    };
    return Promise.all(this.#people.map(read));
  }

  /** Starts another browser, for as long as the test lasts. @param Browser the class `Firefox` or `WebKit` */
  async start(Browser) {
    const browser = new Browser();
    this.#toClose.push(browser);
    await browser.start();
    return browser;
  }

  /** A host and guests in the lobby of a race with no countdown. */
  async lobby([hostName, ...guestNames], settings = {}, options = {}) {
    const host = await this.person(hostName, options);
    await host.openRoom("race", { width: 6, countdown_s: 0, ...settings });
    const people = [host];
    for (const name of guestNames) {
      const guest = await this.person(name, options);
      await guest.join(host.page.url());
      people.push(guest);
    }
    // Each arrival moves the buttons below the list of players.
    await host.page.locator(".rows li").nth(guestNames.length).waitFor();
    return people;
  }

  async racing(...args) {
    const people = await this.lobby(...args);
    await people[0].press("Start");
    for (const person of people) await person.grid.study();
    return people;
  }

  async clear() {
    await closeInTime(Promise.all(this.#toClose.map((opened) => opened.close())));
    await this.server.remove();
  }
}
