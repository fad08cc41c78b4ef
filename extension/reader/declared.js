/** Finds the cards that an engine's declaration describes. */

import { rowsFrom } from "./card.js";
import { isWithin, selectAll } from "./select.js";
import { withSnippets } from "./snippet.js";

/**
 * @param {import("../engines/engine.js").Markup} markup
 * @param {Document} document
 * @param {string} query
 * @returns {import("./card.js").Card[]}
 */
export function declaredCards(markup, document, query) {
  const elements = new Set(selectAll(document, markup.result));
  /** @type {(roots: Element[], selector: string | undefined) => Element[]} */
  const inside = (roots, selector) =>
    roots.flatMap((root) => selectAll(root, selector)).filter((found) => !isWithin(found, markup.skip));

  /** @type {Map<Element, import("./card.js").Card>} */
  const byLink = new Map();
  for (const element of elements) {
    const parts = markup.rows ? rowsFrom(element, (row) => elements.has(row)) : [element];
    const [link] = inside(parts, markup.link);
    if (!link) continue;
    const [title = link] = inside([link, element], markup.title);
    const snippet = inside(parts, markup.snippet).find((found) => found === link || !link.contains(found));
    // Matches can be nested. Prefer the innermost, which has only one result, unless it lacks the snippet.
    if (snippet || !byLink.has(link)) byLink.set(link, { parts, link, title, snippet });
  }

  const cards = [...byLink.values()];
  const snippetsRenamed = cards.length > 2 && !cards.some((card) => card.snippet);
  return snippetsRenamed ? withSnippets(cards, query) : cards;
}
