// The box for a room's or a league's code, as it is read from a projector or heard from a friend.

import { get, Refused } from "../site/api.js";
import { t } from "../site/language.js";
import { goTo } from "../site/navigation.js";
import { withFields } from "../view/controls.js";
import { h } from "../view/dom.js";

/** A room's code is shorter. */
const LEAGUE_CODE_LENGTH = 12;

/** The code is shown in two halves, and some will paste its whole link. @param {string} typed */
const codeIn = (typed) => (typed.match(/\/[rl]\/(\w+)/)?.[1] ?? typed).replace(/[^a-z0-9]/gi, "").toLowerCase();

/** The code is looked up first, so that a slip can be put right in the box. @param {Record<string, string>} fields */
async function enter(fields) {
  const code = codeIn(fields.code);
  const unknown = new Refused("no_such_room", t("code.unknown"));
  if (!code) throw unknown;
  const [route, page] = code.length === LEAGUE_CODE_LENGTH ? [`leagues/${code}/invite`, "l"] : [`rooms/${code}`, "r"];
  await get(route).catch((error) => {
    throw error instanceof Refused && !error.mayPass ? unknown : error;
  });
  goTo(`${page}/${code}`);
}

export const codeBox = () =>
  h(
    "form.code-box",
    { onsubmit: withFields(enter) },
    h("input", {
      name: "code",
      required: true,
      "aria-label": t("code.label"),
      placeholder: t("code.label"),
      autocomplete: "off",
      autocapitalize: "characters",
      autocorrect: "off",
      spellcheck: "false",
      enterkeyhint: "go",
    }),
    h("button", t("code.go")),
  );
