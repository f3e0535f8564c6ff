// The keyboard on a grid.
import { symbol } from "../site/preferences.js";

/** @type {Record<string, [number, number]>} */
const STEPS = {
  arrowup: [-1, 0],
  arrowdown: [1, 0],
  arrowleft: [0, -1],
  arrowright: [0, 1],
  home: [0, -Infinity],
  end: [0, Infinity],
  pageup: [-Infinity, 0],
  pagedown: [Infinity, 0],
};

/**
 * What a key does, if anything.
 * @param {KeyboardEvent} event
 * @param {Pick<Editor, "step" | "enter" | "cycle"> & Partial<Pick<Editor, "undo" | "redo" | "togglePencil">>} editor
 * @returns {(() => unknown) | undefined}
 */
export function gridAction(event, editor) {
  const key = event.key.toLowerCase();
  const [undo, redo] = [() => editor.undo?.(), () => editor.redo?.()];
  if (event.altKey) return;
  if (event.ctrlKey || event.metaKey) return { z: event.shiftKey ? redo : undo, y: redo }[key];
  if (key in STEPS) return () => editor.step(...STEPS[key]);
  // The key's place counts too: on a French keyboard the digits need Shift.
  const digit = ["0", "1"].find(
    (digit) => [digit, symbol(digit).toLowerCase()].includes(key) || event.code === `Digit${digit}`,
  );
  if (digit) return () => editor.enter(digit);
  if (key === "backspace" || key === "delete") return () => editor.enter(".");
  if (key === " " || key === "enter") {
    const onControl = event.target instanceof Element && event.target.closest("button, a");
    return onControl ? undefined : () => editor.cycle();
  }
  return { u: undo, r: redo, n: () => editor.togglePencil?.() }[key];
}
