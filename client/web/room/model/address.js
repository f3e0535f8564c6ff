// The room's code in the address bar. While the invite link is hidden, the code is kept in the history entry instead.
import { preferences } from "../../site/preferences.js";

const HIDDEN = "-";

/** @param {string} addressed the last part of the path @returns {string} */
export const codeInAddress = (addressed) =>
  addressed === HIDDEN ? (history.state?.code ?? HIDDEN) : addressed.toLowerCase();

/** @param {string} code */
export function showAddress(code) {
  const path = `r/${preferences.hideLink ? HIDDEN : code}${location.search}`;
  history.replaceState({ ...history.state, code }, "", new URL(path, document.baseURI));
}
