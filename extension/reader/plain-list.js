/** A plain list of links, such as a manual's index, whose entries are too short to look like results. */

import { candidatesIn, MARGINS, oncePerTarget } from "./candidates.js";
import { cardsOf } from "./general.js";
import { withSnippets } from "./snippet.js";
import { textOf } from "./text.js";

/** @typedef {import("./card.js").Card} Card */

const FEWEST = 8;
const ITEM = "li, dt, dd, td, p, div, pre";
const LISTED = ":is(li, dt) > a, li > p:first-child > a";
const MAIN = "main, [role=main]";

/**
 * The page's list, unless `found` is more than a part of it, or a stray few beside it.
 * @param {Card[]} found By the general reader.
 * @param {import("../engines/index.js").Engine} engine
 * @param {Document} document
 * @param {URL} url
 * @returns {Card[]}
 */
export function orPlainList(found, engine, document, url) {
  const root = document.querySelector(MAIN) ?? document.body;
  const entries = oncePerTarget(candidatesIn(engine, root, url).filter((each) => isEntry(each.link, root)));
  const isStray = found.length < FEWEST / 2 && entries.length > 3 * FEWEST;
  // A nested index has several levels, of which the general reader takes one.
  const isPart = found.every(
    ({ link, title, snippet }) => title === link && link.matches(snippet ? "dt > a" : LISTED),
  );
  const list =
    isStray || !found.length ? entries : entries.filter(({ link }) => isPart && link.matches(LISTED));
  if (list.length < Math.max(FEWEST, found.length)) return found;
  const cards = withSnippets(cardsOf(list), "");
  // Only a list of definitions says which text belongs to which entry.
  return cards.map((card) =>
    card.link.matches("dt > a") ? card : { ...card, parts: [card.link], snippet: undefined },
  );
}

/**
 * An entry has a word, and no word stands before it on its line.
 * @param {Element} link
 * @param {Element} root
 */
function isEntry(link, root) {
  const margin = link.closest(`${MARGINS}, header`);
  if ((margin && !(root.matches(MAIN) && root.contains(margin))) || !/\p{L}./u.test(textOf(link)))
    return false;
  /** @type {Node | null} */
  let node = link;
  for (; node && !(node instanceof Element && node.matches(ITEM)); node = node.parentNode) {
    for (
      let before = node.previousSibling;
      before && !/^(BR|A)$/.test(before.nodeName);
      before = before.previousSibling
    ) {
      if (/\p{L}{2}/u.test(before.textContent ?? "")) return false;
    }
    if (node.parentNode === root) break;
  }
  return true;
}
