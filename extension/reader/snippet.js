/** Finds the descriptions in cards whose markup is unknown. It returns none rather than a byline or a button. */

import { isShownAddress } from "./links.js";
import { HIDDEN } from "./select.js";
import { templateOf, wordsOf } from "./template.js";
import { textLength, textOf, UNSEEN } from "./text.js";

/** @typedef {import("./card.js").Card} Card */
/** @typedef {{element: Element, text: string}} Paragraph */

const NOT_PROSE = `${UNSEEN}, cite, button, select, label, nav, h1, h2, h3, h4, [role=menu],
  [role=button], [role=tooltip], [aria-hidden=true], ${HIDDEN}`;
const BYLINE =
  /(?<![a-z])(authors?|byline|meta(data)?|subtext|tagline|date|time|price|rating|votes?|score|stats|user)(?![a-z])/i;
const INLINE = /^(a|b|strong|em|i|u|mark|span|sub|sup|code|small|abbr|q|time|br|wbr|font|bdi)$/;
const NAMED = /snippet|desc|summary|abstract|excerpt|caption/i;
// Length adds to a paragraph's score only up to here, so that long sitelinks do not beat the snippet before them.
const FULL_LENGTH = 80;
// A later paragraph must score this many times more than an earlier one to replace it.
const HEAD_START = 1.5;
const SHORTEST = 15;
// A text with this many distinctive words is a description, whatever its markup.
const DESCRIPTION_WORDS = 8;

/**
 * The cards with their snippets. Cards are compared with each other, to tell descriptions from boilerplate.
 * @param {Card[]} cards
 * @param {string} query
 * @returns {Card[]}
 */
export function withSnippets(cards, query) {
  const found = cards.map(paragraphsOf);
  /** @type {Set<Paragraph>} */
  const descriptions = new Set();
  for (const slot of Map.groupBy(found.flat(), slotOf).values()) {
    const cardCount = Math.min(slot.length, cards.length);
    const template = templateOf(
      slot.map(({ text }) => text),
      query,
      cardCount,
    );
    const copies = Map.groupBy(slot, ({ text }) => text);
    const isRepeated = (/** @type {Paragraph} */ { text }) =>
      (copies.get(text)?.length ?? 0) >= Math.max(3, cardCount / 3) &&
      // Variants of one product may share a real description.
      !(isSentence(text) && query && text.toLowerCase().includes(query.toLowerCase()));
    const descriptive = slot.filter((each) => !isRepeated(each) && isDescription(each, template(each.text)));
    // A short note that few cards have is a badge.
    const isUsual = 3 * descriptive.length >= cards.length;
    for (const each of descriptive)
      if (isUsual || template(each.text).distinctive.length >= DESCRIPTION_WORDS) descriptions.add(each);
  }
  return cards.map((card, index) => ({
    ...card,
    snippet: likeliest(
      found[index].filter((each) => descriptions.has(each)),
      card.title,
    ),
  }));
}

/**
 * Every run of text in a card, except its title and its links to other pages.
 * @param {Card} card
 */
export function paragraphsOf(card) {
  return card.parts
    .flatMap((part) => paragraphs(part, card))
    .filter(({ text }) => textLength(text) >= SHORTEST);
}

/**
 * A key that is equal for paragraphs in the same position of different cards.
 * @param {Paragraph} paragraph
 */
function slotOf({ element }) {
  const parent = element.classList.length ? null : element.parentElement;
  return [element.localName, element.classList[0], parent?.classList[0]].join().replace(/\d+/g, "");
}

/**
 * @param {Paragraph} paragraph
 * @param {{distinctive: string[], boilerplate: string[]}} words
 */
function isDescription({ element, text }, { distinctive, boilerplate }) {
  const name = element.getAttribute("class") ?? "";
  const isByline = BYLINE.test(name || (element.parentElement?.getAttribute("class") ?? ""));
  if (isByline && !NAMED.test(name) && proseLength(text) < FULL_LENGTH && !isSentence(text)) return false;
  if (isSentence(text) || (NAMED.test(name) && !element.querySelector("time"))) return true;
  const figures = text.match(/\d+/g)?.length ?? 0;
  return (
    distinctive.length >= DESCRIPTION_WORDS ||
    distinctive.length > boilerplate.length + (boilerplate.length && figures) ||
    (distinctive.length > 3 && !figures)
  );
}

/** @param {string} text */
function isSentence(text) {
  return wordsOf(text).length >= DESCRIPTION_WORDS && /\p{L}[.!?…。]$/u.test(text);
}

/**
 * @param {Paragraph[]} found
 * @param {Element} title
 */
function likeliest(found, title) {
  let best;
  let toBeat = 0;
  for (const { element, text } of found) {
    const follows =
      element.contains(title) || title.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING;
    const named = NAMED.test(element.getAttribute("class") ?? "");
    const highlights = element.querySelector("b, strong, em, mark");
    const likelihood =
      (follows ? 1 : 0.3) * (named ? 1.2 : 1) * (highlights ? 1.2 : 1) * (element.matches("a") ? 0.7 : 1);
    const score = Math.min(proseLength(text), FULL_LENGTH) * likelihood;
    if (score > toBeat) [best, toBeat] = [element, score * HEAD_START];
  }
  return best;
}

/**
 * The outermost elements that contain only inline text, each with its text outside links.
 * @param {Element} element
 * @param {Card} card
 * @returns {Paragraph[]}
 */
function paragraphs(element, card) {
  const { title, link } = card;
  if (element === title || element.matches(NOT_PROSE)) return [];
  const [href, cardHref] = [element, link].map((each) => each.getAttribute("href")?.split(/[?#]/)[0]);
  if (href && href !== cardHref) return [];
  const children = [...element.children];
  const isInline = children.every((child) => INLINE.test(child.localName) && !child.querySelector("div, p"));
  const ownText = [...element.childNodes]
    .map((node) => (node.nodeType === Node.TEXT_NODE ? node.nodeValue?.trim() : ""))
    .join("");
  // The plainest lists have no element around a snippet: <p><a>Title</a><br>Snippet</p>.
  const followsBreak = element.firstChild === title && title.nextElementSibling?.localName === "br";
  if (followsBreak && ownText.length >= SHORTEST) return [{ element, text: ownText }];
  const hasHiddenCopy = children.some((child) => child.matches("[hidden], [style*=none]"));
  if (element.contains(title) || hasHiddenCopy || !(isInline || ownText.length >= SHORTEST)) {
    return children.flatMap((child) => paragraphs(child, card));
  }
  const text = textOf(element, `a, ${NOT_PROSE}`);
  if (!text) return children.flatMap((child) => paragraphs(child, card));
  return isShownAddress(text) ? [] : [{ element, text }];
}

/**
 * A length that discounts capitalised words and numbers, which make up most of a line of authors, prices or dates.
 * @param {string} text
 */
function proseLength(text) {
  const plain = text.replace(/(?<=^|\s)[\p{Lu}\p{N}\p{P}][\p{sc=Latin}\p{sc=Cyrillic}\p{N}\p{P}]*\s?/gu, "");
  return 0.25 * textLength(text) + 0.75 * textLength(plain);
}
