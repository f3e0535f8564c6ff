// Passing messages: toasts that all see, and announcements for screen readers. Neither moves anything on the page.

/** @param {string} text @param {"status" | "alert"} role */
export function toast(text, role = "status") {
  document.querySelector(".toast")?.remove();
  const note = Object.assign(document.createElement("p"), { className: "toast", textContent: text });
  note.setAttribute("role", role);
  // Whatever is outside an open dialog is dimmed and not read out.
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  (dialog ?? document.getElementById("toasts"))?.append(note);
  setTimeout(() => note.remove(), role === "alert" ? 8000 : 3000);
}

/** @param {string} text */
export function announce(text) {
  const log = document.getElementById("announcer");
  log?.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (log && log.childElementCount > 5) log.firstElementChild?.remove();
}
