/** What stands in for a list of matches when the user's filters hide every one. */

import { button } from "./controls.js";
import { periodName } from "./dates.js";
import { h } from "./dom.js";
import { NO_FILTERS, passing } from "./filters.js";
import { stories } from "./groups.js";
import { domainOf } from "./sites.js";
import { counted, t } from "./strings.js";

/** @import {AnswerView} from "./view.js" */
/** @import {Row} from "./groups.js" */

/** @typedef {{label: string, lift: () => void}} Obstacle A filter, hidden group or hidden site. */

const MOST_OBSTACLES = 3;

/**
 * Says how many are hidden, and offers to lift what hides the best of them.
 * @param {AnswerView} view
 * @param {Row[]} hidden Best first.
 */
export function hiddenMatches(view, hidden) {
  const obstacles = hidden.flatMap((row) => obstaclesTo(view, row));
  const distinct = [...Map.groupBy(obstacles, ({ label }) => label).values()].map(([first]) => first);
  const offers = distinct.slice(0, MOST_OBSTACLES).map(({ label, lift }) => button(label, lift));
  return [
    h("p", { class: "hint" }, counted("matchesHidden", stories(hidden).length)),
    h("div", { class: "ways-on" }, offers),
  ];
}

/**
 * @param {AnswerView} view
 * @param {Row} row
 */
function obstaclesTo(view, row) {
  /** @type {Obstacle[]} */
  const obstacles = [];
  const { kind, period } = view.filters;
  /** @param {Partial<typeof NO_FILTERS>} filter */
  const fails = (filter) => !passing({ ...NO_FILTERS, ...filter }, view.answer?.language ?? "en")(row);
  if (fails({ kind })) {
    obstacles.push({ label: t("removeFilter", t(`kind_${kind}`)), lift: () => view.filter({ kind: "" }) });
  }
  if (fails({ period })) {
    obstacles.push({ label: t("removeFilter", periodName(period)), lift: () => view.filter({ period: "" }) });
  }
  for (const group of view.choices.hidden) {
    if (!group.rows.some(({ key }) => key === row.key)) continue;
    obstacles.push({ label: t("stopHiding", group.label), lift: () => view.release([group]) });
  }
  const { rule, standing } = view.sites.match(row.result.host);
  if (rule && standing === "hidden") {
    const lift = () => view.actions.setSiteListed?.("hiddenSites", rule, false);
    obstacles.push({ label: t("stopHiding", domainOf(rule)), lift });
  }
  return obstacles;
}
