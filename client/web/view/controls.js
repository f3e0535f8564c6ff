// Buttons, fields and icons.
import { h } from "./dom.js";

/** @import { Props } from "./dom.js" */

const ICONS = {
  close: "M6 6l12 12M18 6 6 18",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  menu: "M4 7h16M4 12h16M4 17h16",
  more: "M5 11.3a.7.7 0 1 0 .01 0M12 11.3a.7.7 0 1 0 .01 0M19 11.3a.7.7 0 1 0 .01 0",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3",
  erase: "M9 5h12v14H9l-6-7zm3 4 6 6m0-6-6 6",
  pencil: "m4 20 1-5L16 4l4 4L9 19zM14 6l4 4",
  point: "M12 9a3 3 0 1 0 .01 0M12 2v3m0 14v3M2 12h3m14 0h3M12 5a7 7 0 1 0 .01 0",
  pause: "M9 5v14M15 5v14",
  play: "m8 5 11 7-11 7z",
  plus: "M5 12h14M12 5v14",
  minus: "M5 12h14",
  back: "m15 5-7 7 7 7",
  next: "m9 5 7 7-7 7",
};

/** @param {keyof ICONS} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));

/** @param {View} label @param {() => unknown} act @param {Props} props */
export const button = (label, act, props = {}) =>
  h("button", { type: "button", onclick: () => act(), ...props }, label);

/** @param {View} label @param {() => unknown} act @param {Props} props */
export const primary = (label, act, props = {}) => button(label, act, { class: "primary", ...props });

/** @param {keyof ICONS} name @param {string} label @param {() => unknown} act @param {Props} props */
export const iconButton = (name, label, act, props = {}) =>
  button(icon(name), act, { class: "plain square", "aria-label": label, title: label, ...props });

/** A link that looks like a button. @param {View} label @param {string} href */
export const linkButton = (label, href, kind = "") => h("a.button", { href, class: kind }, label);

/** @param {string} label @param {View} control */
export const field = (label, control) => h("label.field", h("span", label), control);

/** @param {string} label @param {Props} props */
export const checkbox = (label, props) => h("label.check", h("input", { type: "checkbox", ...props }), label);

/** A link that can be copied by hand, beside the button that sends it.
 * @param {string} label @param {string} value @param {View} send */
export const linkRow = (label, value, send) =>
  h(
    "div.row.tight",
    h("input.url", { readonly: true, value, "aria-label": label, onfocus: withInput((input) => input.select()) }),
    send,
  );

/** @param {Record<string, string>} options labels by value @param {Props} props */
export const select = (options, props) =>
  h(
    "select",
    props,
    Object.entries(options).map(([value, label]) => h("option", { value }, label)),
  );

/** A handler that is given the control that fired it. @param {(input: HTMLInputElement) => unknown} use */
export const withInput = (use) => (/** @type {Event} */ event) => use(/** @type {HTMLInputElement} */ (event.target));

/** A form's handler that is given the form's fields. @param {(fields: Record<string, string>) => unknown} use */
export const withFields = (use) => (/** @type {Event} */ event) => {
  const fields = new FormData(/** @type {HTMLFormElement} */ (event.currentTarget));
  return use(Object.fromEntries([...fields].map(([name, value]) => [name, String(value)])));
};
