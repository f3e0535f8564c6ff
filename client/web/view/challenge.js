// Makes a closed round into a challenge, and shares its link.

import { post } from "../site/api.js";
import { t } from "../site/language.js";
import { share } from "./share.js";

/** @param {string} roundId @param {Wire.SiteInfo} site */
export async function shareChallenge(roundId, site) {
  /** @type {Wire.Challenge} */
  const { id } = await post(`replays/${roundId}/challenge`);
  await share(t("challenge.link"), { url: `${site.base_url}c/${id}` });
}
