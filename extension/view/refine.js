/** The top of the view: the box, the count, the kinds, the "Refine" panel, and a chip for each filter in force. */

import { chips } from "./clusters.js";
import { icon, iconButton, select, withValue } from "./controls.js";
import { periodName, periodOptions, periodsOf } from "./dates.js";
import { h } from "./dom.js";
import { stories } from "./groups.js";
import { byKind } from "./kinds.js";
import { closeOnEscape } from "./openers.js";
import { domainOf } from "./sites.js";
import { counted, t } from "./strings.js";
import { wantBox } from "./want.js";

/** @import {AnswerView} from "./view.js" */
/** @import {Answer} from "./answer.js" */
/** @import {Row} from "./groups.js" */

/**
 * @param {AnswerView} view
 * @param {Answer} answer
 * @param {Row[]} listed
 */
export function topBar(view, answer, listed) {
  const total = answer.results.length;
  const count = listed.length < total ? t("someResults", listed.length, total) : counted("results", total);
  const repeats = listed.length - stories(listed).length;
  const expanded = view.open.has("refine");
  const onkeydown = closeOnEscape(view, "refine");
  const toggle = () => {
    view.toggle("refine");
    view.root.scrollTop = 0;
  };
  return [
    h(
      "div",
      { class: "top-bar", onkeydown },
      wantBox(view),
      iconButton("refine", t("refine"), toggle, { "aria-expanded": expanded, "data-key": "refine" }),
    ),
    h(
      "div",
      { class: "refine", onkeydown },
      expanded && panel(view, answer),
      h(
        "div",
        { class: "refine-bar" },
        h("p", { role: "status", title: repeats > 0 ? counted("repeatsFolded", repeats) : null }, count),
        kindChips(view),
      ),
      filtersInForce(view),
    ),
  ];
}

/**
 * @param {AnswerView} view
 * @param {Answer} answer
 */
function panel(view, { results, language }) {
  const { filters, actions } = view;
  // The menu offers only periods that have results.
  const dates = view.listed({ period: "" }).flatMap(({ result }) => result.date ?? []);
  const periods = new Set(
    [...dates.flatMap((date) => periodsOf(date, language)), filters.period].filter(Boolean),
  );
  const hiddenHere = view.sites
    .listsFor(results)
    .hiddenSites.map((rule) =>
      removable(
        t("hiddenSite", domainOf(rule)),
        () => actions.setSiteListed?.("hiddenSites", rule, false),
        rule,
      ),
    );

  return h(
    "div",
    { class: "refine-panel" },
    periods.size > 0 &&
      select(t("date"), filters.period, [["", t("anyTime")], ...periodOptions(periods)], (period) =>
        view.filter({ period }),
      ),
    granularity(view),
    hiddenHere.length > 0 && h("div", { class: "chips" }, hiddenHere),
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
  const { period } = view.filters;
  const inForce = view.choices.hidden.map((hidden) =>
    removable(t("notGroup", hidden.label), () => view.release([hidden]), hidden.key),
  );
  // The open panel shows the period itself.
  if (period && !view.open.has("refine")) {
    inForce.push(removable(periodName(period), () => view.filter({ period: "" })));
  }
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
