// Hands text to the share sheet, or else the clipboard, or else shows it selected. Plain HTTP has neither of the first two.
import { t } from "../site/language.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { toast } from "./notices.js";

/** @param {string} title @param {{url: string} | {text: string}} content */
export async function share(title, content) {
  try {
    return await navigator.share(content);
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
  }
  await copy(title, "url" in content ? content.url : content.text);
}

/** @param {string} title @param {string} text */
export async function copy(title, text) {
  try {
    await navigator.clipboard.writeText(text);
    toast(t("share.copied", { what: title }));
  } catch {
    /** @param {HTMLTextAreaElement} area */
    const onmount = (area) => {
      area.focus();
      area.select();
    };
    openDialog(title, () => [
      h("p", t("share.copy_this")),
      h("textarea", { readonly: true, rows: 4, value: text, "aria-label": title, onmount }),
    ]);
  }
}
