// Modal dialogs. The browser traps the focus, closes on Esc and gives the focus back.
import { t } from "../site/language.js";
import { button, iconButton } from "./controls.js";
import { h } from "./dom.js";
import { ignoreSecondTap } from "./double-tap.js";
import { show } from "./screen.js";

/**
 * @param {string | (() => string)} title a function, where the language can change while the dialog is open
 * @param {(close: () => void) => View} content
 * @returns {Promise<void>} settles when the dialog has closed
 */
export function openDialog(title, content) {
  const dialog = document.createElement("dialog");
  const body = dialog.appendChild(document.createElement("div"));
  const close = () => dialog.close();
  body.className = "stack";
  dialog.onmousedown = (event) => {
    if (event.target === dialog) close();
  };
  document.body.append(dialog);
  show(() => {
    const text = typeof title === "string" ? title : title();
    dialog.setAttribute("aria-label", text);
    return [h("div.spread.title", h("h2", text), iconButton("close", t("action.close"), close)), content(close)];
  }, body);
  dialog.showModal();
  return new Promise((closed) => {
    dialog.onclose = () => {
      dialog.remove();
      closed();
    };
  });
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** Asks a question that a double tap can neither answer nor fall through.
 * @param {string} question @param {string} consequence @param {string} yes the label of the button that agrees */
export async function confirmed(question, consequence, yes) {
  let agreed = false;
  ignoreSecondTap();
  await openDialog(question, (close) => {
    const agree = () => {
      agreed = true;
      close();
    };
    return [
      h("p", consequence),
      h("div.row", button(yes, agree, { class: "primary" }), button(t("action.cancel"), close)),
    ];
  });
  ignoreSecondTap();
  return agreed;
}
