/** The short sections under the clusters: Finds and "Also means". */

import { groupRow } from "./clusters.js";
import { h } from "./dom.js";
import { resultItem } from "./results.js";
import { t } from "./strings.js";

/** @import {AnswerView} from "./view.js" */
/** @import {Find} from "./answer.js" */
/** @import {Content} from "./dom.js" */
/** @import {Group, Row} from "./groups.js" */

const FIRST_FINDS = 2;
const FIRST_MEANINGS = 4;

/**
 * @param {AnswerView} view
 * @param {Find[]} finds
 * @param {Row[]} all
 */
export function findsSection(view, finds, all) {
  const keyed = finds.map((find) => ({ ...find, key: all[find.index].key }));
  // They are cut short only to keep "Also means" within reach.
  const first = view.answer?.also_means.length ? FIRST_FINDS : finds.length;
  const { shown, more } = view.lists.shortened("finds", keyed, first);
  /** @param {Find} find */
  const item = ({ index, like, terms, label }) => {
    const reason = reasonFor(like, label || terms.join(", "));
    return resultItem(view, { ...all[index], terms }, { reason });
  };
  return finds.length > 0 && section("finds", h("ol", { class: "results" }, shown.map(item)), more);
}

/**
 * Why a page is a find.
 * @param {number | null} like The top result that it resembles.
 * @param {string} subject May be empty.
 */
function reasonFor(like, subject) {
  if (subject) return t(like === null ? "findMissing" : "findMore", subject);
  return t(like === null ? "findUnlike" : "findAlike");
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
  return h(
    "section",
    { class: "section", "data-list": name, "aria-label": t(name) },
    h("h2", {}, t(name)),
    ...content,
  );
}
