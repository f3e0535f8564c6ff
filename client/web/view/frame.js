// What surrounds every page but the grid in play: the site's header, headings, cards, and the error page.

import { identity } from "../site/identity.js";
import { rich, t } from "../site/language.js";
import { takeFocus } from "../site/navigation.js";
import { linkButton, primary } from "./controls.js";
import { h } from "./dom.js";

/** The page holds the picture itself, so showing it costs no request. */
const ICON = document.querySelector("link[rel=icon]")?.getAttribute("href");

/** @param {View} content @param {{wide?: boolean, tools?: View}} options `tools` replace the site's links */
export function frame(content, { wide = false, tools } = {}) {
  /** @param {string} label @param {string} href */
  const link = (label, href) =>
    h("a", { href, "aria-current": location.pathname.endsWith(`/${href}`) ? "page" : null }, label);
  const links = [
    link(t("nav.learn"), "learn"),
    link(t("nav.boards"), "boards"),
    identity && link(t("nav.profile"), "me"),
  ];
  return [
    h(
      "header.site.spread",
      h("a.brand", { href: "./" }, h("img", { src: ICON, alt: "", width: 26, height: 26 }), "binrace"),
      tools ?? h("nav", { "aria-label": t("nav.site") }, links),
    ),
    h("main.stack", { class: wide && "wide" }, shownAsNote(), content),
  ];
}

/** Tells a player whose name was taken for rude what others see. The profile says more. */
function shownAsNote() {
  const name = !/\/(me|admin)$/.test(location.pathname) && identity?.shown_as;
  const link = (/** @type {View} */ text) => h("a", { href: "me#name" }, text);
  return name && h("p.warning", rich("name.shown_as", { name: h("b", name), link }));
}

/** Sets the title of the browser tab. @param {string} title */
export function nameTab(title) {
  document.title = `${title} · binrace`;
}

/** Takes the focus when it replaces the control that had it, so that a screen reader reads the new screen.
 * @param {string} title @param {View} [subtitle] */
export function heading(title, subtitle) {
  /** @param {HTMLElement} element */
  const onmount = (element) => {
    nameTab(title);
    if (document.activeElement === document.body) takeFocus(element);
  };
  return h("div.heading", h("h1", { key: title, tabindex: -1, onmount }, title), subtitle && h("p.muted", subtitle));
}

/** @param {View} title @param {View[]} content */
export const card = (title, ...content) => h("section.card.stack", title && h("h2", title), content);

/** @param {string} title @param {View} text @param {{label: string, act: () => unknown} | false} [way] what to do next */
export function deadEnd(title, text, way) {
  const ways = [way && primary(way.label, way.act), linkButton(t("nav.home"), "./", way ? "" : "primary")];
  return frame(h("div.centred.stack", heading(title, text), h("div.row", ways)));
}

/** A screen's main buttons, pinned to the bottom of a phone's screen. @param {View[]} buttons */
export const dock = (...buttons) => h("div.dock", buttons);
