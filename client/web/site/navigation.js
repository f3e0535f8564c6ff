// Every way in which a script leaves the page or takes the focus. In another site's frame, both need care.

export const isFramed = top !== self;

/** @typedef {(how: "assign" | "replace" | "reload", url: string) => void} Navigate */

/** @type {Navigate} */
let navigate = (how, url) => location[how](url);

/** @param {Navigate} other */
export function navigateWith(other) {
  navigate = other;
}

/** @param {string} url */
export const goTo = (url) => navigate("assign", url);

/** Back will skip this page. @param {string} url */
export const replacePage = (url) => navigate("replace", url);

export const reload = () => navigate("reload", location.href);

/** A frame leaves the focus alone while the reader is busy in the page around it. @param {HTMLElement | null} element */
export function takeFocus(element) {
  if (!isFramed || document.hasFocus()) element?.focus({ preventScroll: true });
}
