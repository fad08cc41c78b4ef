/** The short sections under the clusters: Finds and "Also means". */

import { groupRow } from "./clusters.js";
import { h } from "./dom.js";
import { resultItem } from "./results.js";
import { t } from "./strings.js";

/** @import {AnswerView} from "./view.js" */
/** @import {FindRow} from "./finds.js" */
/** @import {Content} from "./dom.js" */
/** @import {Group} from "./groups.js" */

const FIRST_FINDS = 5;
const FIRST_FINDS_ABOVE_MEANINGS = 2;
const FIRST_MEANINGS = 4;

/**
 * @param {AnswerView} view
 * @param {"finds" | "likeOpened"} name
 * @param {FindRow[]} rows
 */
export function findsSection(view, name, rows) {
  // With "Also means" below, fewer are listed, to keep that within reach.
  const first = view.answer?.also_means.length ? FIRST_FINDS_ABOVE_MEANINGS : FIRST_FINDS;
  const { shown, more } = view.lists.shortened(name, rows, first);
  const items = shown.map((row) => resultItem(view, row, { reason: row.reason }));
  return rows.length > 0 && section(name, h("ol", { class: "results" }, items), more);
}

/**
 * @param {AnswerView} view
 * @param {Group[]} meanings
 */
export function meaningsSection(view, meanings) {
  const { shown, more } = view.lists.shortened("alsoMeans", meanings, FIRST_MEANINGS);
  const rows = shown.map((meaning) => groupRow(view, meaning, false));
  return meanings.length > 0 && section("alsoMeans", h("ul", { class: "groups" }, rows), more);
}

/**
 * The keys of the lists that the user is not pointing at, and has not entered or opened.
 * @param {HTMLElement} root
 */
export function idleLists(root) {
  const inUse = ":hover, :focus-within, :has([aria-expanded=true])";
  return [...root.querySelectorAll(`[data-list]:not(${inUse})`)].map(
    (element) => element.getAttribute("data-list") ?? "",
  );
}

/**
 * @param {string} name The key of its list, and of its heading's string.
 * @param {Content[]} content
 */
function section(name, ...content) {
  const props = { key: name, class: "section", "data-list": name, "aria-label": t(name) };
  return h("section", props, h("h2", {}, t(name)), ...content);
}
