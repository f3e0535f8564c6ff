// Loads a style sheet that a first visit does not need.

/** It settles either way, since a page without its styles can still be used. @param {string} name */
export function loadStyles(name) {
  const { href } = new URL(`styles/${name}.css`, import.meta.url);
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  document.head.append(link);
  return new Promise((done) => {
    link.onload = link.onerror = done;
  });
}
