// The tab that a frame on another site opens, to bring its player to a page that no frame may show.
import { call, doWithout } from "../site/api.js";
import { identity, switchTo } from "../site/identity.js";
import { rich, t } from "../site/language.js";
import { replacePage } from "../site/navigation.js";
import { button, primary } from "../view/controls.js";
import { h } from "../view/dom.js";
import { frame, heading } from "../view/frame.js";
import { nameText } from "../view/names.js";
import { show } from "../view/screen.js";

/** The frame may have gone to another page meanwhile. */
const ANSWER_WITHIN_MS = 5000;

/** Only our own page is believed, or another site could make the reader play under a token that it knows.
 * @returns {Promise<{url: string, token?: string}>} */
const askFrame = () =>
  new Promise((answer) => {
    addEventListener("message", ({ source, origin, data }) => {
      if (source === window.opener && origin === location.origin) answer(data);
    });
    window.opener?.postMessage("who plays?", location.origin);
    setTimeout(answer, window.opener ? ANSWER_WITHIN_MS : 0, { url: "./" });
  });

export async function open() {
  const { url, token } = await askFrame();
  // Through its frame, the other site could otherwise reach this tab.
  window.opener = null;
  const goOn = () => replacePage(url);
  /** @type {Wire.Me | null} */
  const known = token && (await call("GET", "me", undefined, token).catch(doWithout));
  const own = identity;
  if (!token || !known || known.id === own?.id) return goOn();

  const framed = { ...known, token };
  const playAsFramed = () => switchTo(framed).then(goOn);
  if (!own) return playAsFramed();
  const [framedName, ownName] = [framed, own].map((player) => nameText(player, [framed, own]));
  show(() =>
    frame(
      h(
        "div.centred.stack",
        heading(
          t("frame.two_players"),
          rich("frame.two_players_text", { framed: h("bdi", framedName), own: h("bdi", ownName) }),
        ),
        primary(t("frame.play_as", { name: framedName }), playAsFramed),
        button(t("frame.play_as", { name: ownName }), goOn),
      ),
    ),
  );
}
