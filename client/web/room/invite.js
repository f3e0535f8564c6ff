// The ways to bring others in: the link, its QR code, and the separate links for watching.
import { prefer, preferences } from "../site/preferences.js";
import { button, primary, withInput } from "../view/controls.js";
import { openDialog } from "../view/dialog.js";
import { h } from "../view/dom.js";
import { card } from "../view/frame.js";
import { copy, share } from "../view/share.js";
import { showAddress } from "./address.js";

/** @param {Room} room @param {string} code */
const linkTo = (room, code) => `${room.site.base_url}r/${code}`;

/** @param {string} label @param {string} link */
function linkText(label, link) {
  const value = preferences.hideLink ? "Link hidden" : link;
  return h("input.url", { readonly: true, value, "aria-label": label, onfocus: withInput((input) => input.select()) });
}

/** @param {Room} room */
const localWarning = ({ site }) =>
  site.local_only &&
  h(
    "p.warning",
    "This link will not work from other devices. Restart the server with ",
    h("code", "--lan"),
    " to let in phones on your network.",
  );

/** @param {Room} room */
export function invite(room) {
  const code = room.state.code ?? room.code;
  const link = linkTo(room, code);
  const toggleHidden = () => {
    prefer({ hideLink: !preferences.hideLink });
    showAddress(room.code);
  };
  const showQr = () =>
    void openDialog("Scan to join", () => [
      h("img.qr", { src: `api/rooms/${code}/qr.svg`, alt: "QR code of the invite link" }),
      localWarning(room),
    ]);
  return [
    h(
      "div.row.tight",
      linkText("Invite link", link),
      primary("Invite", () => share("Invite link", { url: link })),
    ),
    localWarning(room),
    h(
      "div.row.even.small",
      button("QR code", showQr),
      button(preferences.hideLink ? "Show link" : "Hide link", toggleHidden),
      watchLinkButton(room),
    ),
  ];
}

/** @param {Room} room */
export const inviteCard = (room) =>
  (room.role === "player" || room.isHost) &&
  card(room.state.settings.locked ? "Invite (the room is locked)" : "Invite friends", invite(room));

/** Only the host knows the watch code. @param {Room} room */
export function watchLinkButton(room) {
  const { watch_code: code, settings } = room.state;
  if (!code || settings.spectators === "none") return null;
  const link = linkTo(room, code);
  const overlay = `${link}?overlay`;
  const content = () => [
    h("p", "This link lets people watch. It gives no seat, and does not reveal the invite link."),
    h(
      "div.row.tight",
      linkText("Watch link", link),
      primary("Share", () => share("Watch link", { url: link })),
    ),
    h("p", "For a stream, add this one as a browser source. Its ground is transparent."),
    h(
      "div.row.tight",
      linkText("Overlay link", overlay),
      button("Copy", () => copy("Overlay link", overlay)),
    ),
    localWarning(room),
  ];
  return button("Watch link", () => void openDialog("Watch link", content));
}
