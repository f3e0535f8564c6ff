// A league's members and its link, and what a member or the owner can change.
import { call } from "../site/api.js";
import { identity } from "../site/identity.js";
import { locale, rich, t } from "../site/language.js";
import { replacePage } from "../site/navigation.js";
import { button, field, iconButton, linkRow, withFields } from "../view/controls.js";
import { confirmed, openDialog } from "../view/dialog.js";
import { h } from "../view/dom.js";
import { card } from "../view/frame.js";
import { nameText } from "../view/names.js";
import { toast } from "../view/notices.js";
import { share } from "../view/share.js";
import { folded, memberTag } from "./tables.js";

/** Calls one of the league's routes, and shows what has come of it.
 * @typedef {(method: string, path: string, body?: object) => Promise<void>} Change */

/** @param {Wire.League} league @param {Wire.SiteInfo} site */
export function inviteCard({ code, members }, site) {
  const url = `${site.base_url}l/${code}`;
  const send = () => share(t("invite.link"), { url });
  return card(
    t("invite.friends"),
    linkRow(t("invite.link"), url, button(t("invite.action"), send, { class: members.length === 1 && "tinted" })),
    h("small.muted", t("league.invite_text")),
    site.local_only && h("p.warning", rich("invite.local_only", { flag: h("code", "--lan") })),
  );
}

/** @param {Wire.League} league @param {Change} change */
export function membersCard(league, change) {
  const { members, owner } = league;
  const isOwner = owner === identity?.id;
  const byName = new Intl.Collator(locale);
  const sorted = [...members].sort((a, b) => byName.compare(a.name, b.name)).map((player) => ({ player }));
  const { rows, more } = folded("members", sorted);
  const row = (/** @type {{player: Wire.PlayerName}} */ { player }) => {
    const name = nameText(player, members);
    return h(
      "li.spread",
      { key: player.id },
      h("p", memberTag(player, league, player.id === owner && t("league.owner"))),
      isOwner &&
        player.id !== owner &&
        iconButton("more", t("league.options_for", { name }), () => openOptions(player.id, name, change)),
    );
  };
  return card(
    t("league.members"),
    h("ul.rows", rows.map(row)),
    more,
    h(
      "div.actions",
      isOwner && [
        button(t("profile.rename"), () => openRename(league, change)),
        button(t("league.new_link"), () => changeLink(change)),
      ],
      button(t("league.leave"), () => leave(league), { class: "danger" }),
    ),
  );
}

/** @param {string} id @param {string} name @param {Change} change */
function openOptions(id, name, change) {
  openDialog(name, (close) => {
    const handOver = async () => {
      const title = t("league.hand_over");
      if (!(await confirmed(title, t("league.hand_over_text", { name }), title))) return;
      await change("PATCH", "", { owner: id });
      close();
    };
    const remove = async () => {
      if (!(await confirmed(t("league.remove_title", { name }), t("league.remove_text"), t("action.remove")))) return;
      await change("DELETE", `/members/${id}`);
      close();
    };
    return [button(t("league.hand_over"), handOver), button(t("action.remove"), remove, { class: "danger" })];
  });
}

/** @param {Wire.League} league @param {Change} change */
function openRename(league, change) {
  openDialog(t("profile.rename"), (close) =>
    h(
      "form.stack",
      { onsubmit: withFields(({ name }) => change("PATCH", "", { name }).then(close)) },
      field(t("leagues.name"), h("input", { name: "name", value: league.name, required: true, autocomplete: "off" })),
      h("button.primary", t("profile.rename")),
    ),
  );
}

/** @param {Change} change */
async function changeLink(change) {
  if (!(await confirmed(t("league.new_link"), t("league.new_link_text"), t("league.new_link")))) return;
  await change("POST", "/link");
  toast(t("league.link_changed"));
}

/** @param {Wire.League} league */
async function leave({ code, owner, members }) {
  const heir = members.find(({ id }) => id !== identity?.id);
  const succession = heir && owner === identity?.id ? t("league.leave_owner", { name: nameText(heir, members) }) : "";
  const consequence = heir ? `${t("league.leave_text")} ${succession}` : t("league.leave_last");
  if (!(await confirmed(t("league.leave"), consequence, t("league.leave")))) return;
  await call("DELETE", `leagues/${code}/members/${identity?.id}`);
  replacePage("./");
}
