/** Lists of results. */

import { headline, webAddress } from "./answer.js";
import { iconButton } from "./controls.js";
import { shownDate } from "./dates.js";
import { h } from "./dom.js";
import { termsOf } from "./filters.js";
import { stories } from "./groups.js";
import { marked } from "./marking.js";
import { counted, t } from "./strings.js";

/** @import {AnswerView} from "./view.js" */
/** @import {Content} from "./dom.js" */
/** @import {Row} from "./groups.js" */

const FIRST_RESULTS = 5;
const LONGEST_TEXT = 400;

/**
 * @param {AnswerView} view
 * @param {string} listKey
 * @param {Row[]} rows
 */
export function resultList(view, listKey, rows) {
  const leads = stories(rows).map(([row, ...repeats]) => ({ ...row, repeats }));
  const { shown, more } = view.lists.shortened(listKey, leads, FIRST_RESULTS);
  const items = shown.map(({ repeats, ...row }) =>
    resultItem(view, row, { footer: repeats.length > 0 && similar(view, `${listKey}\n${row.key}`, repeats) }),
  );
  return h("div", {}, h("ol", { class: "results" }, items), more);
}

/**
 * @param {AnswerView} view
 * @param {Row} row
 * @param {{reason?: string, footer?: Content}} extras
 */
export function resultItem(view, row, { reason, footer }) {
  const { title, summary } = row.result;
  const terms = [...row.terms, ...termsOf(view.filters.words)];
  return h(
    "li",
    { key: row.key, class: "result", dir: "auto" },
    titleLink(view, row, terms),
    facts(view, row),
    reason && h("p", { class: "reason" }, reason),
    title &&
      summary &&
      h(
        "p",
        { class: "summary", lang: view.answer?.language },
        marked(summary.slice(0, LONGEST_TEXT), terms),
      ),
    footer,
  );
}

/**
 * @param {AnswerView} view
 * @param {Row} row
 * @param {string[]} terms
 */
function titleLink(view, { result }, terms) {
  const href = webAddress(result.url) ?? webAddress(result.link);
  const text = (result.title.trim() || result.summary || headline(result)).slice(0, LONGEST_TEXT);
  const link = href && { href, target: view.linkTarget, rel: "noreferrer" };
  return h(
    link ? "a" : "p",
    { class: "title", lang: view.answer?.language, ...link },
    marked(text || href || t("untitled"), terms),
  );
}

/**
 * @param {AnswerView} view
 * @param {Row} row
 */
function facts(view, { result: { site, host, date, rank } }) {
  return h(
    "div",
    { class: "facts" },
    h("span", { class: "rank", title: t("rankExplained", rank) }, t("rank", rank)),
    host && h("span", { class: "site" }, host.replace(/^www\.(?=.+\.)/, "")),
    date && h("span", { class: "date" }, shownDate(date)),
    site && view.actions.setSiteHidden && iconButton("hide", t("hideSite", site), () => view.hideSite(site)),
  );
}

/**
 * @param {AnswerView} view
 * @param {string} key
 * @param {Row[]} repeats
 */
function similar(view, key, repeats) {
  const expanded = view.open.has(key);
  const { shown, more } = view.lists.shortened(key, repeats, FIRST_RESULTS);
  /** @param {Row} row */
  const item = (row) => h("li", { key: row.key, dir: "auto" }, titleLink(view, row, []), facts(view, row));
  return [
    h(
      "button",
      { type: "button", class: "similar", "aria-expanded": expanded, onclick: () => view.toggle(key) },
      counted("similar", repeats.length),
    ),
    expanded && h("ol", { class: "repeats" }, shown.map(item)),
    expanded && more,
  ];
}
