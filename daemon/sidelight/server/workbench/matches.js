/** A stored result that has the words looked for. */

import { h, headline, marked, t, webAddress } from "./shared.js";

/** @typedef {{title?: string, snippet?: string, url?: string, link?: string, terms?: string[]}} Match */

const EXCERPT = 70;

/** @param {Match} match */
export function matchItem({ title, snippet, url, link, terms = [] }) {
  const href = webAddress(url ?? null) ?? webAddress(link ?? null);
  const text = marked(headline({ title: title ?? "", snippet: snippet ?? "" }) || t("untitled"), terms);
  // The snippet shows why the result matches, where the title does not.
  const unseen = terms.find(
    (term) => title && !title.toLowerCase().includes(term.toLowerCase()) && snippet?.includes(term),
  );
  return h(
    "li",
    { dir: "auto" },
    href ? h("a", { href, target: "_blank", rel: "noreferrer" }, text) : text,
    snippet && unseen && h("p", { class: "hint" }, marked(excerpt(snippet, unseen), terms)),
  );
}

/**
 * @param {string} snippet
 * @param {string} word
 */
function excerpt(snippet, word) {
  const at = snippet.indexOf(word);
  const start = at > EXCERPT / 2 ? snippet.lastIndexOf(" ", at - EXCERPT / 4) + 1 : 0;
  const end = Math.max(start + EXCERPT, at + word.length);
  return `${start ? "…" : ""}${snippet.slice(start, end)}${end < snippet.length ? "…" : ""}`;
}
