/** A plain list of links, such as a manual's index, whose entries are too short to look like results. */

import { candidatesIn, MARGINS, oncePerTarget } from "./candidates.js";
import { cardsOf } from "./general.js";
import { ancestors } from "./select.js";
import { withSnippets } from "./snippet.js";
import { textOf, UNSEEN } from "./text.js";

/** @typedef {import("./card.js").Card} Card */

const FEWEST = 8;
const MOST_DATE_WORDS = 3;
const LONGEST_DATE = 36;
const ITEM = "li, dt, dd, td, p, div, pre, ul, ol";
const LISTED = ":is(li, dt) > a, li > p:first-child > a";
const MAIN = "main, [role=main]";

/**
 * The page's plain list of links, if the general reader found nothing, only a part of that list, or only a few
 * unrelated cards. Otherwise what the general reader found.
 * @param {Card[]} found The general reader's cards.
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
  // Only a definition list ties a text to its entry, so other entries get no snippet.
  return cards.map((card) =>
    card.link.matches("dt > a") ? card : { ...card, parts: [card.link], snippet: undefined },
  );
}

/**
 * An entry is a link with a word in it that starts its line, or follows only a bullet, number or date.
 * @param {Element} link
 * @param {Element} root
 */
function isEntry(link, root) {
  const margin = link.closest(`${MARGINS}, header`);
  const isInMargin = margin && !(root.matches(MAIN) && root.contains(margin));
  if (isInMargin || !/\p{L}./u.test(textOf(link))) return false;
  const lead = textBefore(link, root);
  const words = lead.match(/(?<!\d)\p{L}{2,}/gu) ?? [];
  // Any language's dates fit this: "Monday, May 4th, 2024", "4 de mayo de 2024", "3 days ago".
  const isDate = /\d/.test(lead) && words.length <= MOST_DATE_WORDS && lead.length <= LONGEST_DATE;
  return words.length === 0 || isDate;
}

/**
 * The text between the link and the start of its line, or the link before it.
 * @param {Element} link
 * @param {Element} root
 */
function textBefore(link, root) {
  let text = "";
  for (const element of [link, ...ancestors(link)]) {
    if (element === root || element.matches(ITEM)) break;
    let sibling = element.previousSibling;
    // Past a date's length, more text changes nothing. Stopping there keeps a long paragraph linear.
    while (sibling && !/^(BR|A)$/.test(sibling.nodeName) && text.length <= 2 * LONGEST_DATE) {
      text = `${shownText(sibling)} ${text}`.replace(/\s+/g, " ").trim();
      sibling = sibling.previousSibling;
    }
  }
  return text;
}

/** @param {Node} node */
function shownText(node) {
  if (node instanceof Element) return node.matches(UNSEEN) ? "" : textOf(node);
  return node.nodeType === Node.TEXT_NODE ? node.nodeValue : "";
}
