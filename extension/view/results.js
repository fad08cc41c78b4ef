/** Lists of results. */

import { headline, hrefOf } from "./answer.js";
import { iconButton } from "./controls.js";
import { shownDate } from "./dates.js";
import { h } from "./dom.js";
import { stories } from "./groups.js";
import { firstItems } from "./lists.js";
import { marked } from "./marking.js";
import { openedMark, starOf } from "./marks.js";
import { domainOf } from "./sites.js";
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
 * @param {(row: Row) => string} [reasonFor]
 */
export function resultList(view, listKey, rows, reasonFor) {
  const leads = stories(view.pinnedFirst(rows)).map(([row, ...repeats]) => ({ ...row, repeats }));
  const { shown, more } = view.lists.shortened(listKey, leads, FIRST_RESULTS);
  const items = shown.map(({ repeats, ...row }) =>
    resultItem(view, row, {
      reason: reasonFor?.(row),
      footer: repeats.length > 0 && similar(view, `${listKey}\n${row.key}`, repeats),
    }),
  );
  return h("div", {}, h("ol", { class: "results" }, items), more);
}

/**
 * The rows that a list shows before "Show more", with their repeats.
 * @param {AnswerView} view
 * @param {Row[]} rows
 */
export function firstInSight(view, rows) {
  return firstItems(stories(view.pinnedFirst(rows)), FIRST_RESULTS).flat();
}

/**
 * @param {AnswerView} view
 * @param {Row} row
 * @param {{reason?: string, footer?: Content}} extras
 */
export function resultItem(view, row, { reason, footer }) {
  const { title, summary } = row.result;
  const { terms } = row;
  return h(
    "li",
    { key: row.key, class: "result", dir: "auto" },
    starOf(view, row),
    titleLink(view, row, terms),
    facts(view, row),
    openedMark(view, row),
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
  const href = hrefOf(result);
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
function facts(view, row) {
  const { host, date, rank } = row.result;
  return h(
    "div",
    { class: "facts" },
    h(
      "p",
      {},
      h("span", { class: "rank", title: t("rankExplained", rank) }, t("rank", rank)),
      host && h("span", { class: "site" }, host.replace(/^www\.(?=.+\.)/, "")),
      date && h("span", { class: "date" }, shownDate(date)),
    ),
    iconButton("like", t("moreLikeThis"), () => view.showLike(row.key), { "data-key": `like ${row.key}` }),
    siteButtons(view, row),
  );
}

/**
 * A pinned site's pin is always in sight, and takes the place of both buttons.
 * @param {AnswerView} view
 * @param {Row} row
 */
function siteButtons(view, { result: { site, host } }) {
  const { setSiteListed } = view.actions;
  if (!site || !setSiteListed) return null;
  const { rule, standing } = view.sites.match(host);
  if (rule && standing === "pinned") {
    const unpin = () => setSiteListed("pinnedSites", rule, false);
    return [iconButton("pin", t("unpinSite", domainOf(rule)), unpin, { class: "icon-button pinned" })];
  }
  return [
    iconButton("pin", t("pinSite", site), () => view.addSite("pinnedSites", site)),
    iconButton("hide", t("hideSite", site), () => view.addSite("hiddenSites", site)),
  ];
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
  const item = (row) =>
    h("li", { key: row.key, dir: "auto" }, titleLink(view, row, []), facts(view, row), openedMark(view, row));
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
