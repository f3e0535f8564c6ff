// Hands text to the share sheet, or else the clipboard, or else shows it selected. Plain HTTP has neither of the first two.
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
    toast(`${title} copied. Paste it where you like.`);
  } catch {
    /** @param {HTMLTextAreaElement} area */
    const onmount = (area) => {
      area.focus();
      area.select();
    };
    openDialog(title, () => [
      h("p", "Copy this, then paste it where you like."),
      h("textarea", { readonly: true, rows: 4, value: text, "aria-label": title, onmount }),
    ]);
  }
}
