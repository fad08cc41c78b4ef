/** A stored result that has the words looked for. */

import { h, headline, marked, t, webAddress } from "./shared.js";

/** @typedef {{title?: string, snippet?: string, url?: string, link?: string, terms?: string[]}} Match */

const EXCERPT = 70;

/** @param {Match} match */
export function matchItem({ title, snippet, url, link, terms = [] }) {
  const href = webAddress(url ?? null) ?? webAddress(link ?? null);
  const text = marked(headline({ title: title ?? "", snippet: snippet ?? "" }) || t("untitled"), terms);
  return h(
    "li",
    { dir: "auto" },
    href ? h("a", { href, target: "_blank", rel: "noreferrer" }, text) : text,
    // A title with no marked word does not show why it matches.
    title &&
      snippet &&
      text.length === 1 &&
      h("p", { class: "hint" }, marked(excerpt(snippet, terms), terms)),
  );
}

/**
 * @param {string} snippet
 * @param {string[]} words
 */
function excerpt(snippet, words) {
  /** @param {string} word */
  const place = (word) => snippet.toLowerCase().indexOf(word.toLowerCase());
  const word = words.find((word) => place(word) >= 0) ?? "";
  const at = place(word);
  const start = at > EXCERPT / 2 ? snippet.lastIndexOf(" ", at - EXCERPT / 4) + 1 : 0;
  const end = Math.max(start + EXCERPT, at + word.length);
  return `${start ? "…" : ""}${snippet.slice(start, end)}${end < snippet.length ? "…" : ""}`;
}
