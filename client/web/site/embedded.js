// The game in another site's frame. A frame has storage of its own or none, and may show only some of the pages.
import { h } from "../view/dom.js";
import { show } from "../view/screen.js";
import { identity } from "./identity.js";
import { rich } from "./language.js";
import { goTo, navigateWith } from "./navigation.js";
import { unstored } from "./storage.js";

/** By the first part of the path. The server refuses a frame every other page: see its `embedding.rs`. */
const FRAMED_PAGES = ["", "daily", "r", "race", "c", "replay", "learn", "boards", "tournaments", "privacy"];
/** Browsers limit how often a history entry may be written. */
const KEEP_EVERY_MS = 2000;

/** The tabs that were opened from here, each with the page that it is to show. @type {Map<unknown, string>} */
const openedTabs = new Map();

/** The site's own storage does not know the frame's player, so the new tab asks for them first. @param {string} url */
function openOnSite(url) {
  if (identity) openedTabs.set(window.open("from-frame"), url);
  else window.open(url);
}

/** @param {MessageEvent} event */
function answerTab({ source, origin }) {
  const url = openedTabs.get(source);
  if (!url || origin !== location.origin) return;
  source?.postMessage({ url, token: identity?.token }, { targetOrigin: location.origin });
}

/** Of the places that outlast a page, only the history entry is closed to the site around the frame: it could read
 * `window.name`, and write the address. @param {string} url */
const keepInHistory = (url) => history.replaceState({ ...history.state, unstored }, "", url);

/** @type {import("./navigation.js").Navigate} */
function navigate(how, target) {
  const url = new URL(target, document.baseURI).href;
  const [page] = url.slice(document.baseURI.length).split(/[/?#]/);
  if (!FRAMED_PAGES.includes(page)) return openOnSite(url);
  if (!unstored.size) return location[how](url);
  // A reload keeps the entry's state, which a new entry would not have.
  keepInHistory(url);
  history.scrollRestoration = "manual";
  location.reload();
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (!link || link.target || link.download || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.href.startsWith(document.baseURI)) {
    event.preventDefault();
    goTo(link.href);
  } else {
    link.target = "_blank";
  }
}

const forgetfulNote = () =>
  identity &&
  unstored.has("identity") &&
  h("p.warning", rich("frame.forgetful", { link: (text) => h("a", { href: "me" }, text) }));

export function embed() {
  navigateWith(navigate);
  addEventListener("click", followLink);
  addEventListener("message", answerTab);
  // For a reader who leaves the other site's page, and comes back to it.
  setInterval(() => unstored.size && keepInHistory(location.href), KEEP_EVERY_MS);
  show(forgetfulNote, document.body.appendChild(document.createElement("footer")));
}
