// Loads the one page that the address names. Links are ordinary links, so each page starts afresh.
// A room is part of the main script, since an invite link must open quickly. The other pages load when needed.

import { open as openRoom } from "./room/page.js";
import { loaded } from "./room/parts/lazy.js";
import { Refused } from "./site/api.js";
import { identityRestored } from "./site/identity.js";
import { languageLoaded, loadRest, switchLanguage, t } from "./site/language.js";
import { isFramed, reload } from "./site/navigation.js";
import { preferences } from "./site/preferences.js";
import { onStored } from "./site/storage.js";
import { deadEnd } from "./view/frame.js";
import { redraw, show } from "./view/screen.js";
import { loadStyles } from "./view/style-sheet.js";

/** @type {[RegExp, () => Promise<{open: (id: string) => Promise<void>}>][]} */
const ROUTES = [
  [/^r\/([^/]+)$/, async () => ({ open: openRoom })],
  [/^$/, () => import("./pages/home.js")],
  [/^race$/, () => import("./pages/quick.js")],
  [/^boards$/, () => import("./pages/boards.js")],
  [/^me$/, () => import("./pages/profile.js")],
  [/^admin$/, () => import("./admin/page.js")],
  [/^privacy$/, () => import("./pages/privacy.js")],
  [/^recover$/, () => import("./pages/recover.js")],
  [/^daily$/, () => import("./pages/daily.js")],
  [/^learn$/, () => import("./pages/learn.js")],
  [/^tournaments$/, () => import("./pages/tournaments.js")],
  [/^tournaments\/([^/]+)$/, () => import("./pages/tournament.js")],
  [/^c\/([^/]+)$/, () => import("./pages/challenge.js")],
  [/^leagues$/, () => import("./league/start.js")],
  [/^l\/([^/]+)$/, () => import("./league/page.js")],
  [/^worksheets$/, () => import("./pages/worksheets.js")],
  [/^from-frame$/, () => import("./pages/from-frame.js")],
  [/^replay\/([^/]+)$/, () => import("./replay/page.js")],
];

async function openPage() {
  if (isFramed) (await loaded(import("./site/embedded.js"))).embed();
  const path = location.pathname.slice(new URL(document.baseURI).pathname.length).replace(/\/+$/, "");
  const route = ROUTES.find(([pattern]) => pattern.test(path));
  if (!route) await languageLoaded;
  if (!route) return show(() => deadEnd(t("error.no_page"), t("error.check_address")));
  // A room needs none of the other pages' styles, and may have to open with no answer from the server.
  const needs = path.startsWith("r/")
    ? []
    : [identityRestored, languageLoaded, loadRest(), loadStyles(path.startsWith("replay/") ? "replay" : "pages")];
  const [page] = await Promise.all([route[1](), ...needs]);
  await page.open(route[0].exec(path)?.[1] ?? "");
}

// Another tab has changed the preferences. With no signal, this one keeps its language.
onStored("prefer", () => switchLanguage(preferences.language).then(redraw, () => {}));

// A page restored by Back has lost its socket and shows stale figures.
addEventListener("pageshow", (event) => event.persisted && reload());

openPage().catch(async (error) => {
  await languageLoaded;
  const refused = error instanceof Refused;
  const text = refused ? error.message : t("error.page_failed");
  const final = refused && !error.mayPass;
  const retry = { label: t("action.try_again"), act: reload };
  show(() => (final ? deadEnd(t("error.nothing_here"), text) : deadEnd(t("error.did_not_load"), text, retry)));
  if (!refused) throw error;
});
