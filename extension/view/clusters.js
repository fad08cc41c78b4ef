/** Groups as rows that open into their parts and results. */

import { copyText, markdownLinks } from "./clipboard.js";
import { button, icon, iconButton } from "./controls.js";
import { h } from "./dom.js";
import { stories, union } from "./groups.js";
import { closeOnEscape } from "./openers.js";
import { colourOf } from "./paint.js";
import { narrowedQuery } from "./query.js";
import { resultList } from "./results.js";
import { counted, numeral, t } from "./strings.js";
import { webAddress } from "./web-address.js";

/** @import {AnswerView} from "./view.js" */
/** @import {Child} from "./dom.js" */
/** @import {Group, Row} from "./groups.js" */

/**
 * @param {AnswerView} view
 * @param {Group[]} clusters
 * @param {Group[]} other
 * @param {boolean} isChoosing
 */
export function groupList(view, clusters, other, isChoosing) {
  const groups = [...clusters, ...other];
  const lastInUse = groups.findLastIndex(({ key }) => view.open.has(key) || view.choices.isTicked(key));
  const { shown, more } = view.lists.shortened("groups", groups, view.firstGroups, lastInUse + 1);
  return h(
    "div",
    { class: "group-list", "data-list": "groups" },
    h(
      "ul",
      { class: isChoosing ? "groups choosing" : "groups", "aria-label": t("groups") },
      shown.map((group) => groupRow(view, group, clusters.includes(group))),
    ),
    more,
  );
}

/**
 * @param {AnswerView} view
 * @param {Group} group
 * @param {boolean} isCluster Only a cluster has a colour, and can be chosen or hidden.
 */
export function groupRow(view, group, isCluster) {
  const { key, label } = group;
  const expanded = view.open.has(key);
  const chooseBox = h("input", {
    type: "checkbox",
    checked: view.choices.isTicked(key),
    title: t("chooseSeveral"),
    "aria-label": t("chooseGroup", label),
    onchange: () => view.tick(key),
  });
  /** @param {MouseEvent} event */
  const onclick = (event) =>
    isCluster && (event.ctrlKey || event.metaKey) ? view.tick(key) : view.toggle(key);
  return h(
    "li",
    {
      key,
      class: isCluster ? "group cluster" : "group",
      style: isCluster ? { "--colour": colourOf(group) } : {},
      onkeydown: closeOnEscape(view, key),
    },
    h(
      "div",
      { class: "group-row", ...view.pointing(group) },
      isCluster && h("label", { class: "choose" }, chooseBox),
      h(
        "button",
        { type: "button", class: "opener", "aria-expanded": expanded, "data-key": key, onclick },
        labelAndCount(group),
        icon("chevron"),
      ),
    ),
    expanded && groupBody(view, group, isCluster),
  );
}

/**
 * @param {AnswerView} view
 * @param {Group} group
 * @param {boolean} isCluster
 */
function groupBody(view, group, isCluster) {
  const path = view.pathInto(group);
  const innermost = path[path.length - 1];
  const { searchFor } = view.actions;
  const asked = view.answer?.query ?? "";
  const query = path.reduce((wider, { label }) => narrowedQuery(wider, label), asked);
  return h(
    "div",
    { key: group.key, class: "group-body" },
    path.map(({ label, parts }) => parts.length > 0 && chips(view, t("partsOf", label), parts)),
    h(
      "div",
      { class: "group-actions" },
      searchFor &&
        group.key !== view.groups?.other.key &&
        query !== asked &&
        button(t("searchAgain"), () => searchFor(query), {
          icon: "search",
          title: t("searchAgainWith", query),
        }),
      copyButton(view, innermost),
      isCluster &&
        button(t("hide"), () => view.hide(group.key), { icon: "hide", title: t("hideGroup", group.label) }),
    ),
    resultList(view, innermost.key, innermost.rows),
  );
}

/**
 * Groups of which one at a time can be open.
 * @param {AnswerView} view
 * @param {string} label
 * @param {Group[]} groups
 * @param {{look?: string, isOn?: (key: string) => boolean, press?: (key: string) => void}} options
 */
export function chips(view, label, groups, options = {}) {
  const {
    look = "",
    isOn = (key) => view.open.has(key),
    press = (key) => view.toggle(key, groups),
  } = options;
  /** @param {Group} group */
  const chip = (group) =>
    h(
      "button",
      {
        key: group.key,
        type: "button",
        class: "chip",
        "aria-pressed": isOn(group.key),
        onclick: () => press(group.key),
        ...view.pointing(group),
      },
      labelAndCount(group),
    );
  return h("div", { class: `chips ${look}`, role: "group", "aria-label": label }, groups.map(chip));
}

/**
 * The results of the clusters that are ticked, as one list.
 * @param {AnswerView} view
 * @param {Group[]} chosen
 */
export function chosenSection(view, chosen) {
  const label = chosen.map((group) => group.label).join(" + ");
  const clear = iconButton("close", t("clearChoice"), () => view.release(view.choices.ticked));
  return listSection(
    view,
    t("chosenGroups"),
    { key: "chosen", label, rows: union(chosen), parts: [] },
    clear,
  );
}

/**
 * The results that pass the filters, as one list.
 * @param {AnswerView} view
 * @param {Row[]} rows
 */
export function filteredSection(view, rows) {
  const { kind } = view.filters;
  const label = t(kind ? `kind_${kind}` : "matchingResults");
  return listSection(view, t("matchingResults"), { key: "filtered", label, rows, parts: [] }, null);
}

/**
 * @param {AnswerView} view
 * @param {string} name
 * @param {Group} group
 * @param {Child} control
 */
function listSection(view, name, group, control) {
  return h(
    "section",
    { class: "chosen", "aria-label": name },
    listHeader(view, group, control),
    resultList(view, group.key, group.rows),
  );
}

/**
 * @param {AnswerView} view
 * @param {Group} group
 * @param {Child} control
 */
export function listHeader(view, group, control) {
  return h(
    "header",
    {},
    h("h2", {}, labelAndCount(group)),
    group.rows.length > 0 && h("div", { class: "group-actions" }, copyButton(view, group)),
    control,
  );
}

/**
 * @param {Group} group
 * @returns {Child[]}
 */
function labelAndCount({ label, rows }) {
  const count = stories(rows).length;
  const title = count < rows.length ? counted("repeatsFolded", rows.length - count) : null;
  return [h("span", { class: "label" }, label), " ", h("span", { class: "count", title }, numeral(count))];
}

/**
 * @param {AnswerView} view
 * @param {Group} group
 */
function copyButton(view, { label, rows }) {
  const copy = () => {
    const results = stories(rows).map(([first]) => first.result);
    const unlinked = results.filter(({ url }) => !webAddress(url)).length;
    if (!copyText(markdownLinks(label, results))) view.notice.say(t("notCopied"));
    else if (unlinked === results.length) view.notice.say(t("copiedNoLinks"));
    else view.notice.say(unlinked ? counted("copiedSomeLinks", unlinked) : t("copied"));
  };
  return button(t("copy"), copy, { icon: "copy", title: t("copyAsMarkdown") });
}
