/**
 * Reads results from a page whose markup is unknown. Links are grouped by their markup. A link's card is its
 * largest ancestor that contains no other link of the group. The group whose cards score best is the result list.
 */

import { withoutAds } from "./ads.js";
import {
  candidatesIn,
  elementSignature,
  HEADING,
  MARGINS,
  markupSignature,
  NAMED_TITLE,
  oncePerTarget,
} from "./candidates.js";
import { rowsFrom } from "./card.js";
import { normalisedQuery } from "./search.js";
import { ancestors, holds, isWithin, selectAll } from "./select.js";
import { paragraphsOf, withSnippets } from "./snippet.js";
import { templateOf } from "./template.js";
import { queryWords, textLength, textOf } from "./text.js";

/** @typedef {import("./card.js").Card} Card */
/** @typedef {import("./candidates.js").Candidate} Candidate */
/** @typedef {import("../engines/index.js").Engine} Engine */

const CONTROL = "[role=button], [class*=btn i], [class*=button i]";
// Thresholds on the sum of a group's card scores, each of which is between 0 and 1.
const MIN_SCORE = 0.7;
const MIN_SCORE_ON_AN_ENGINE = 2.5;
const PICTURE_SCORE = 0.5;
const IRRELEVANT_WEIGHT = 0.4;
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
  const candidates = candidatesIn(engine, document.documentElement, url);
  // A known engine's page may simply have no results yet, so the threshold is higher there.
  const threshold = engine.markup.result ? MIN_SCORE_ON_AN_ENGINE : MIN_SCORE;
  const best = bestGroup(candidates, threshold, query);
  const group = withoutOtherSearches(withSiblingCards(best, candidates), url, query);
  return withoutSectionHeadings(describedCards(group, query), group);
}

/**
 * The group of links with the same markup that looks most like a list of results, or none.
 * @param {Candidate[]} candidates
 * @param {number} threshold
 * @param {string} query
 */
function bestGroup(candidates, threshold, query) {
  const groups = [...Map.groupBy(candidates, markupSignature).values()]
    .map(oncePerTarget)
    .filter((group) => group.length >= FEWEST)
    .map((group) => ({ group, upperBound: sum(group.map(titleScore)) * (1 + variety(group, query)) }))
    .sort((one, other) => other.upperBound - one.upperBound)
    .slice(0, GROUPS_TRIED);

  /** @type {Candidate[]} */
  let best = [];
  let bestScore = 0;
  const hasQueryWord = queryWordTest(query);
  for (const { group, upperBound } of groups) {
    if (upperBound <= bestScore) break;
    const cards = describedCards(group, query);
    const organic = new Set(withoutAds(cards, query));
    const scores = cards.map((card, index) => {
      const named = card.title === group[index].title ? {} : { title: card.title, isHeading: true };
      const isRelevant = hasQueryWord(card);
      // A picture and a title that has the query are a shop's result, even with no other text.
      const isProduct = query && isRelevant && holds(card.parts[0], "img");
      const body = Math.max(snippetScore(card), isProduct ? PICTURE_SCORE : 0);
      return titleScore({ ...group[index], ...named }) * body * (isRelevant ? 1 : IRRELEVANT_WEIGHT);
    });
    const score = sum(scores.filter((_, index) => organic.has(cards[index])));
    const weighted = score * variety(cards, query);
    if (score > threshold && weighted > bestScore) [best, bestScore] = [group, weighted];
  }
  return best;
}

/**
 * @param {Candidate[]} group
 * @param {string} query
 */
function describedCards(group, query) {
  return withSnippets(withOwnTitles(cardsOf(group), query), query);
}

/**
 * Adds cards of the same list whose title link has another class, as a sold-out item's may. Such a card has the
 * same parent as the others, and the same elements between it and its link.
 * @param {Candidate[]} group
 * @param {Candidate[]} candidates All of the page's, in document order.
 */
function withSiblingCards(group, candidates) {
  const cards = cardsOf(group).filter(({ parts, link }) => parts[0] !== link);
  const lists = new Set(cards.map(({ parts }) => parts[0].parentElement));
  const taken = new Set(cards.flatMap(({ parts }) => parts));
  /** @param {Element} link */
  const wrappersOf = (link) => {
    const all = ancestors(link);
    const list = all.findIndex((element) => lists.has(element));
    return all.slice(0, Math.max(0, list));
  };
  /** @param {Element[]} wrappers */
  const pathOf = (wrappers) => wrappers.map(elementSignature).join(" ");
  const paths = new Set(cards.map(({ link }) => pathOf(wrappersOf(link))));
  const members = new Set(group);
  const targets = new Set(group.map(({ target }) => target));
  return candidates.filter((candidate) => {
    if (members.has(candidate)) return true;
    const wrappers = wrappersOf(candidate.link);
    const card = wrappers.at(-1);
    // Without a class on the card, equal paths would be mere chance.
    if (!card?.classList.length || taken.has(card) || targets.has(candidate.target)) return false;
    if (candidate.isHeading !== group[0].isHeading || !paths.has(pathOf(wrappers))) return false;
    taken.add(card);
    targets.add(candidate.target);
    return true;
  });
}

/**
 * Drops a box such as "People named …", which runs the query in another part of the site. Results may carry the
 * query too, for highlighting, but then most of them do, or they share their path with the others.
 * @param {Candidate[]} group
 * @param {URL} url
 * @param {string} query
 */
function withoutOtherSearches(group, url, query) {
  /** @param {Candidate} candidate */
  const carriesQuery = ({ target }) => {
    const address = new URL(target);
    const values = [...address.searchParams].map(([, value]) => normalisedQuery(value));
    return address.origin === url.origin && values.includes(normalisedQuery(query));
  };
  const plain = query ? group.filter((each) => !carriesQuery(each)) : group;
  if (plain.length < 0.75 * group.length) return group;
  const paths = new Set(plain.map(({ target }) => target.split("?")[0]));
  return group.filter(({ target }) => paths.has(target.split("?")[0]));
}

/**
 * Adds cards that the engine's selectors miss, such as a video's or a forum thread's. Such a card is in the same
 * list, has a title with the same markup, leads to another site and has a snippet.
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
  const [signatures, targets] = [
    new Set(known.map(markupSignature)),
    new Set(known.map(({ target }) => target)),
  ];
  const others = candidates.filter(
    (each) =>
      each.isHeading &&
      each.isExternal &&
      signatures.has(markupSignature(each)) &&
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
 * From 0 to 1: the squared share of title words that are not boilerplate. Low for "Add to wishlist" or "12 comments".
 * @param {{title: Element}[]} cards
 * @param {string} query
 */
function variety(cards, query) {
  const titles = cards.map(({ title }) => textOf(title));
  const words = titles.map(templateOf(titles, query));
  const [distinctive, boilerplate] = [
    sum(words.map((each) => each.distinctive.length)),
    sum(words.map((each) => each.boilerplate.length)),
  ];
  return Math.max(0.05, distinctive / (distinctive + boilerplate || 1)) ** 2;
}

/**
 * From 0 to 1: how much a link looks like a result's title.
 * @param {Candidate} candidate
 */
function titleScore({ link, title, isHeading, isExternal }) {
  const length = textLength(textOf(title));
  const fit = length > 200 ? 0.3 : Math.min(1, 0.3 + length / 30);
  return (
    fit *
    (isHeading ? 1 : 0.6) *
    (isExternal ? 1 : 0.7) *
    (isWithin(link, MARGINS) || link.matches(CONTROL) ? 0.6 : 1)
  );
}

/**
 * From 0 to 1: how much text the card has besides its title. A price or byline counts for less than a snippet,
 * and a long title alone, as on a news site, for a little.
 * @param {Card} card
 */
function snippetScore(card) {
  const bare = textLength(textOf(card.title)) > 25 ? 0.15 : 0;
  const rest = card.snippet ? 0 : sum(paragraphsOf(card).map(({ text }) => textLength(text)));
  return Math.max(bare, Math.min(0.6, rest / 100), Math.min(1, textLength(textOf(card.snippet)) / 100));
}

/**
 * Results mostly contain a word of the query, and menus and promotions do not. With no query, all cards pass.
 * @param {string} query
 * @returns {(card: Card) => boolean}
 */
function queryWordTest(query) {
  // Comparing prefixes stands in for stemming.
  const prefixes = queryWords(query)
    .filter((word) => textLength(word) > 2)
    .map((word) => word.slice(0, 5));
  return ({ title, snippet }) => {
    const text = `${textOf(title)} ${textOf(snippet)}`.toLowerCase();
    return !prefixes.length || prefixes.some((prefix) => text.includes(prefix));
  };
}

/**
 * Each link's card. If that has no text but the title, it takes in the following siblings, as in a table's rows.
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
 * Where most results are external, an internal link with no snippet is a section heading, such as "Videos".
 * @param {Card[]} cards
 * @param {Candidate[]} group
 */
function withoutSectionHeadings(cards, group) {
  const mostAreExternal = group.filter(({ isExternal }) => isExternal).length > group.length / 2;
  return mostAreExternal ? cards.filter((card, index) => group[index].isExternal || card.snippet) : cards;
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
