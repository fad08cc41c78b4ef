/**
 * The general reader. Links that are marked up alike form a group, each link is grown into the card that it
 * has to itself, and the group whose cards look most like title, link and snippet is the list of results.
 */

import { withoutAds } from "./ads.js";
import { candidatesIn, HEADING, likeness, MARGINS, NAMED_TITLE, oncePerTarget } from "./candidates.js";
import { rowsFrom } from "./card.js";
import { ancestors, isWithin, selectAll } from "./select.js";
import { paragraphsOf, withSnippets } from "./snippet.js";
import { templateOf } from "./template.js";
import { queryWords, textOf, weightOf } from "./text.js";

/** @typedef {import("./card.js").Card} Card */
/** @typedef {import("./candidates.js").Candidate} Candidate */
/** @typedef {import("../engines/index.js").Engine} Engine */

const CONTROL = "[role=button], [class*=btn i], [class*=button i]";
// A card scores 1 at best.
const ENOUGH = 0.7;
const ENOUGH_ON_AN_ENGINE = 2.5;
const FEWEST = 2;
const GROUPS_TRIED = 12;
const MOST_ROWS = 5;

/**
 * @param {Engine} engine
 * @param {Document} document
 * @param {URL} url
 * @param {string} query
 * @returns {Card[]}
 */
export function generalCards(engine, document, url, query) {
  const groups = [...Map.groupBy(candidatesIn(engine, document.documentElement, url), likeness).values()]
    .map(oncePerTarget)
    .filter((group) => group.length >= FEWEST)
    .map((group) => ({ group, promise: sum(group.map(titleScore)) * (1 + variety(group, query)) }))
    .sort((one, other) => other.promise - one.promise)
    .slice(0, GROUPS_TRIED);

  /** @type {Card[]} */
  let best = [];
  let bestScore = 0;
  // A known engine's page may simply have no results yet, so there it takes more to convince.
  const enough = engine.markup.result ? ENOUGH_ON_AN_ENGINE : ENOUGH;
  const relevance = relevanceTo(query);
  for (const { group, promise } of groups) {
    if (promise <= bestScore) break;
    const cards = withSnippets(withOwnTitles(cardsOf(group), query), query);
    const organic = new Set(withoutAds(cards, query));
    const scores = cards.map((card, index) => {
      const named = card.title === group[index].title ? {} : { title: card.title, isHeading: true };
      return titleScore({ ...group[index], ...named }) * snippetScore(card) * relevance(card);
    });
    const score = sum(scores.filter((_, index) => organic.has(cards[index])));
    const weighed = score * variety(cards, query);
    if (score > enough && weighed > bestScore) [best, bestScore] = [withoutStrays(cards, group), weighed];
  }
  return best;
}

/**
 * The declared cards, and among them any other whose title is marked up like theirs, leads to another site and
 * has a snippet. Engines give a video or a forum's thread a card of another name.
 * @param {Card[]} declared
 * @param {Engine} engine
 * @param {URL} url
 * @param {string} query
 * @returns {Card[]}
 */
export function withMissedCards(declared, engine, url, query) {
  const links = new Set(declared.map(({ link }) => link));
  const parts = new Set(declared.flatMap((card) => card.parts));
  const list =
    declared[1] &&
    ancestors(declared[0].link).find((parent) => declared.every(({ link }) => parent.contains(link)));
  const candidates = list ? candidatesIn(engine, list, url) : [];
  const known = candidates.filter(({ link }) => links.has(link));
  const [looks, targets] = [new Set(known.map(likeness)), new Set(known.map(({ target }) => target))];
  const others = candidates.filter(
    (each) =>
      each.isHeading &&
      each.leaves &&
      looks.has(likeness(each)) &&
      !targets.has(each.target) &&
      ![each.link, ...ancestors(each.link)].some((parent) => parts.has(parent)),
  );
  if (!others.length) return declared;
  const missed = withSnippets(cardsOf([...known, ...oncePerTarget(others)]).slice(known.length), query)
    .map((card) => ({ ...card, snippet: selectAll(card.parts[0], engine.markup.snippet)[0] ?? card.snippet }))
    .filter(({ snippet }) => snippet);
  return [...declared, ...missed].sort((one, other) =>
    one.link.compareDocumentPosition(other.link) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1,
  );
}

/**
 * At most 1. Subjects differ from card to card, where "Add to wishlist" and "12 comments" do not.
 * @param {{title: Element}[]} cards
 * @param {string} query
 */
function variety(cards, query) {
  const titles = cards.map(({ title }) => textOf(title));
  const words = titles.map(templateOf(titles, query));
  const [own, stock] = [
    sum(words.map((each) => each.own.length)),
    sum(words.map((each) => each.stock.length)),
  ];
  return Math.max(0.05, own / (own + stock || 1)) ** 2;
}

/**
 * At most 1.
 * @param {Candidate} candidate
 */
function titleScore({ link, title, isHeading, leaves }) {
  const length = weightOf(textOf(title));
  const fit = length > 200 ? 0.3 : Math.min(1, 0.3 + length / 30);
  return (
    fit *
    (isHeading ? 1 : 0.6) *
    (leaves ? 1 : 0.7) *
    (isWithin(link, MARGINS) || link.matches(CONTROL) ? 0.6 : 1)
  );
}

/**
 * At most 1. A price or a byline also shows a card, and a bare title counts for something, as on a news site.
 * @param {Card} card
 */
function snippetScore(card) {
  const bare = weightOf(textOf(card.title)) > 25 ? 0.15 : 0;
  const rest = card.snippet ? 0 : sum(paragraphsOf(card).map(({ text }) => weightOf(text)));
  return Math.max(bare, Math.min(0.6, rest / 100), Math.min(1, weightOf(textOf(card.snippet)) / 100));
}

/**
 * At most 1. Results mostly hold a word of the query, where menus and promotions do not.
 * @param {string} query
 * @returns {(card: Card) => number}
 */
function relevanceTo(query) {
  const starts = queryWords(query)
    .filter((word) => weightOf(word) > 2)
    .map((word) => word.slice(0, 5));
  return ({ title, snippet }) => {
    const text = `${textOf(title)} ${textOf(snippet)}`.toLowerCase();
    return !starts.length || starts.some((start) => text.includes(start)) ? 1 : 0.4;
  };
}

/**
 * @param {Candidate[]} group
 * @returns {Card[]}
 */
export function cardsOf(group) {
  /** @type {Map<Element, number>} */
  const linksBelow = new Map();
  for (const { link } of group) {
    for (const node of [link, ...ancestors(link)]) linksBelow.set(node, (linksBelow.get(node) ?? 0) + 1);
  }
  return group.map(({ link, title }) => {
    let element = link;
    while (element.parentElement && linksBelow.get(element.parentElement) === 1)
      element = element.parentElement;
    const card = { parts: [element], link, title, snippet: undefined };
    if (paragraphsOf(card).length) return card;
    // A row that is marked up like this one is another card, such as an ad.
    const [kind] = element.classList;
    const rows = rowsFrom(
      element,
      (row) => linksBelow.has(row) || (Boolean(kind) && row.classList[0] === kind),
    );
    const spanning = { ...card, parts: rows.slice(0, MOST_ROWS) };
    return paragraphsOf(spanning).length ? spanning : card;
  });
}

/**
 * Among results on other sites, a bare link to this one is a heading such as "Videos".
 * @param {Card[]} cards
 * @param {Candidate[]} group
 */
function withoutStrays(cards, group) {
  const mostLeave = group.filter(({ leaves }) => leaves).length > group.length / 2;
  return mostLeave ? cards.filter((card, index) => group[index].leaves || card.snippet) : cards;
}

/**
 * Some lists link an identifier or "Read more", and give each card's title as plain text.
 * @param {Card[]} cards
 * @param {string} query
 */
function withOwnTitles(cards, query) {
  const isControl = variety(cards, query) < 0.05;
  const titled = cards.map((card) => {
    if (card.title.closest(HEADING) || (!isControl && /\s/.test(textOf(card.title)))) return null;
    const title = selectAll(card.parts[0], `${HEADING}, ${NAMED_TITLE}`).find(
      (found) =>
        !found.contains(card.link) &&
        !found.closest("a") &&
        !found.querySelector("a") &&
        /\s/.test(textOf(found)),
    );
    return title && { ...card, title };
  });
  return titled.filter(Boolean).length > cards.length / 2
    ? cards.map((card, index) => titled[index] ?? card)
    : cards;
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
