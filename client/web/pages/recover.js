// The page at a recovery link. The secret is after the `#`, so no server log or link preview sees it.

import { call } from "../site/api.js";
import { identity, setIdentity } from "../site/identity.js";
import { t } from "../site/language.js";
import { reload, replacePage } from "../site/navigation.js";
import { deadEnd } from "../view/frame.js";
import { show } from "../view/screen.js";

export async function open() {
  // A browser does not load the page again for a link that differs only after the `#`.
  addEventListener("hashchange", reload);
  const secret = location.hash.slice(1);
  if (!secret) {
    return show(() => deadEnd(t("recover.cut_short"), t("recover.copy_whole")));
  }
  const recover = async () => {
    setIdentity(await call("POST", "recover", { secret }, null));
    replacePage("me");
  };
  const text = () => (identity ? t("recover.replaces", { name: identity.name }) : t("recover.brings"));
  show(() => deadEnd(t("recover.title"), text(), { label: t("recover.use"), act: recover }));
}
