/** The top of the view: the count, the kinds, the "Refine" panel, and a chip for each filter in force. */

import { chips } from "./clusters.js";
import { icon, select, withValue } from "./controls.js";
import { periodName, periodOptions, periodsOf } from "./dates.js";
import { h } from "./dom.js";
import { stories } from "./groups.js";
import { byKind } from "./kinds.js";
import { closeOnEscape } from "./openers.js";
import { counted, numeral, t } from "./strings.js";

/** @import {AnswerView} from "./view.js" */
/** @import {Answer} from "./answer.js" */
/** @import {Row} from "./groups.js" */

const MOST_SITES = 200;

/**
 * @param {AnswerView} view
 * @param {Answer} answer
 * @param {Row[]} listed
 */
export function refineBar(view, answer, listed) {
  const total = answer.results.length;
  const count = listed.length < total ? t("someResults", listed.length, total) : counted("results", total);
  const repeats = listed.length - stories(listed).length;
  const expanded = view.open.has("refine");
  return h(
    "div",
    { class: "refine", onkeydown: closeOnEscape(view, "refine") },
    h(
      "div",
      { class: "refine-bar" },
      h("p", { role: "status" }, count, repeats > 0 && ` · ${counted("repeatsFolded", repeats)}`),
      h(
        "button",
        {
          type: "button",
          class: "button quiet",
          "aria-expanded": expanded,
          "data-key": "refine",
          onclick: () => view.toggle("refine"),
        },
        icon("refine"),
        t("refine"),
      ),
    ),
    expanded && panel(view, answer),
    kindChips(view),
    filtersInForce(view),
  );
}

/**
 * @param {AnswerView} view
 * @param {Answer} answer
 */
function panel(view, { results, language }) {
  const { filters, hiddenSites, actions } = view;
  // Each menu offers, and counts, what choosing it would list.
  const bySite = Map.groupBy(view.listed({ site: "" }), ({ result }) => result.site ?? "");
  const counts = new Map([...bySite].map(([site, rows]) => [site, stories(rows).length]));
  const commonest = [...counts]
    .sort(([a, ofA], [b, ofB]) => ofB - ofA || a.localeCompare(b))
    .slice(0, MOST_SITES)
    .map(([site]) => site);
  const siteOptions = [...new Set([...commonest, filters.site])]
    .filter(Boolean)
    .map((site) => [site, `${site} (${numeral(counts.get(site) ?? 0)})`]);
  const dates = view.listed({ period: "" }).flatMap(({ result }) => result.date ?? []);
  const periods = new Set(
    [...dates.flatMap((date) => periodsOf(date, language)), filters.period].filter(Boolean),
  );
  const hiddenHere = hiddenSites.filter((hidden) => results.some(({ site }) => site === hidden));

  return h(
    "div",
    { class: "refine-panel" },
    h("input", {
      type: "search",
      dir: "auto",
      autocomplete: "off",
      placeholder: t("findWords"),
      "aria-label": t("findWords"),
      value: filters.words,
      oninput: withValue((words) => view.filter({ words })),
    }),
    siteOptions.length > 0 &&
      select(t("site"), filters.site, [["", t("anySite")], ...siteOptions], (site) => view.filter({ site })),
    periods.size > 0 &&
      select(t("date"), filters.period, [["", t("anyTime")], ...periodOptions(periods)], (period) =>
        view.filter({ period }),
      ),
    granularity(view),
    hiddenHere.length > 0 &&
      h(
        "div",
        { class: "chips" },
        hiddenHere.map((site) =>
          removable(t("hiddenSite", site), () => actions.setSiteHidden?.(site, false)),
        ),
      ),
  );
}

/** @param {AnswerView} view */
function kindChips(view) {
  const { kind } = view.filters;
  const rows = view.listed({ kind: "" });
  const kinds = byKind(rows, kind).filter((group) => group.rows.length < rows.length || group.key === kind);
  return (
    kinds.length > 0 &&
    chips(view, t("kinds"), kinds, {
      look: "kinds",
      isOn: (key) => key === kind,
      press: (key) => view.filter({ kind: key === kind ? "" : key }),
    })
  );
}

/** @param {AnswerView} view */
function granularity(view) {
  return h(
    "div",
    { class: "granularity" },
    h("span", { "aria-hidden": true }, t("fewerGroups")),
    h("input", {
      type: "range",
      min: -2,
      max: 2,
      value: view.granularity,
      "aria-label": t("fewerOrMoreGroups"),
      oninput: withValue((asked) => view.regroup(Number(asked))),
    }),
    h("span", { "aria-hidden": true }, t("moreGroups")),
  );
}

/** @param {AnswerView} view */
function filtersInForce(view) {
  const { words, site, period } = view.filters;
  const inForce = [
    ...view.choices.hidden.map((hidden) =>
      removable(t("notGroup", hidden.label), () => view.release([hidden]), hidden.key),
    ),
    // The open panel shows these three itself.
    ...(view.open.has("refine")
      ? []
      : [
          words.trim() && removable(`“${words.trim()}”`, () => view.filter({ words: "" })),
          site && removable(site, () => view.filter({ site: "" })),
          period && removable(periodName(period), () => view.filter({ period: "" })),
        ].filter(Boolean)),
  ];
  return inForce.length > 0 && h("div", { class: "chips" }, inForce);
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
function removable(label, onclick, key = label) {
  return h(
    "button",
    { key, type: "button", class: "chip removable", "aria-label": t("removeFilter", label), onclick },
    h("span", { class: "label" }, label),
    icon("close"),
  );
}
