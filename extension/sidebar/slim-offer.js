/** Chooses the label and action of the collapsed sidebar's one button. Problems take priority. */

import { FEWEST_CLUSTERS } from "../messages.js";
import { contents } from "../view/kinds.js";
import { SiteRules } from "../view/sites.js";
import { t } from "../view/strings.js";
import { seenBefore } from "./seen-before.js";

/** @import {SidebarState} from "../messages.js" */
/** @import {IconName} from "../view/controls.js" */

/**
 * `type` is the action of a press; by default, it opens the panel.
 * @typedef {{label: string, type?: "open" | "stop" | "lookDeeper", symbol?: IconName, title?: string}} Offer
 */

/**
 * @param {SidebarState} state
 * @returns {Offer}
 */
export function offerOf(state) {
  const { status, problem, answer, deeper, engine, modelNotice } = state;
  if (problem) return warning("needsAttention", t(`problem_${problem.kind}`));
  if (status === "blocked") return warning("challengeShort", t("status_blocked_more"));
  if (!answer) return { label: t(`status_${status}`) };
  if (deeper?.running) return { label: t("stopAt", answer.results.length), type: "stop", symbol: "stop" };
  if (engine && (deeper?.ending === "challenge" || deeper?.ending === "sentAway")) {
    return warning("challengeShort", t(`ended_${deeper.ending}`, engine.name));
  }
  if (answer.warning) return warning("notSaved", answer.warning);
  if (modelNotice) return warning("needsAttention", t("modelTrouble"));

  const [seen] = seenBefore(state);
  if (seen) return { label: t(seen.opened ? "openedBeforeShort" : "starredBeforeShort"), title: seen.title };
  if (answer.clusters.length < FEWEST_CLUSTERS && deeper?.possible) {
    return { label: t("lookDeeper"), type: "lookDeeper", symbol: "deeper", title: t("lookDeeperExplained") };
  }
  const sites = new SiteRules(state);
  const results = answer.results.map((result) =>
    sites.match(result.host).standing === "hidden" ? { ...result, kind: null } : result,
  );
  const summary = contents({ ...answer, results });
  return summary ? { label: summary, title: summary } : { label: t("siftResults") };
}

/**
 * @param {string} key
 * @param {string} title
 * @returns {Offer}
 */
function warning(key, title) {
  return { label: t(key), symbol: "warning", title };
}
