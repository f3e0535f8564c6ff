// The ways to bring others in: the link, its QR code, and the separate links for watching.
import { rich, t } from "../../site/language.js";
import { goTo } from "../../site/navigation.js";
import { prefer, preferences } from "../../site/preferences.js";
import { button, linkRow, primary } from "../../view/controls.js";
import { openDialog } from "../../view/dialog.js";
import { h } from "../../view/dom.js";
import { card } from "../../view/frame.js";
import { copy, share } from "../../view/share.js";
import { showAddress } from "../model/address.js";

/** @param {Room} room @param {string} code */
const linkTo = (room, code) => `${room.site.base_url}r/${code}`;

/** @param {string} link */
const onScreen = (link) => (preferences.hideLink ? t("invite.hidden") : link);

/** @param {Room} room */
export const localWarning = ({ site }) =>
  site.local_only && h("p.warning", rich("invite.local_only", { flag: h("code", "--lan") }));

/** @param {Room} room */
export function invite(room) {
  const code = room.state.code ?? room.code;
  const link = linkTo(room, code);
  const toggleHidden = () => {
    prefer({ hideLink: !preferences.hideLink });
    showAddress(room.code);
  };
  const showQr = () =>
    void openDialog(t("invite.scan"), () => [
      h("img.qr", { src: `api/rooms/${code}/qr.svg`, alt: t("invite.qr_alt") }),
      localWarning(room),
    ]);
  // It is no link, since a browser shows where one leads. A host who plays keeps their seat in this tab.
  const project = () => void (room.seat ? window.open : goTo)(`r/${code}?projector`);
  return [
    linkRow(
      t("invite.link"),
      onScreen(link),
      primary(t("invite.action"), () => share(t("invite.link"), { url: link })),
    ),
    localWarning(room),
    h(
      "div.row.even.tight.small",
      button(t("invite.qr"), showQr),
      button(preferences.hideLink ? t("invite.show") : t("invite.hide"), toggleHidden),
      watchLinkButton(room),
    ),
    room.isHost && button(t("projector.open"), project, { class: "plain" }),
  ];
}

/** @param {Room} room */
export const inviteCard = (room) =>
  room.mayInvite && card(room.state.settings.locked ? t("invite.locked") : t("invite.friends"), invite(room));

/** Only the host knows the watch code. @param {Room} room */
export function watchLinkButton(room) {
  const { watch_code: code, settings } = room.state;
  if (!code || settings.spectators === "none") return null;
  const link = linkTo(room, code);
  const overlay = `${link}?overlay`;
  const content = () => [
    h("p", t("invite.watch_text")),
    linkRow(
      t("invite.watch_link"),
      onScreen(link),
      primary(t("action.share"), () => share(t("invite.watch_link"), { url: link })),
    ),
    h("p", t("invite.overlay_text")),
    linkRow(
      t("invite.overlay_link"),
      onScreen(overlay),
      button(t("action.copy"), () => copy(t("invite.overlay_link"), overlay)),
    ),
    localWarning(room),
  ];
  return button(t("invite.watch_link"), () => void openDialog(t("invite.watch_link"), content));
}
