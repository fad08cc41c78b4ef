/**
 * Parses a result page, by its engine's selectors (`declared.js`) or else by heuristics (`general.js`, the
 * "general reader"). Nothing here changes the page, needs its layout or uses an extension API.
 */

import { isOnHostOf } from "../engines/engine.js";
import { guessEngine } from "./any-site.js";
import { resultsOf } from "./card.js";
import { declaredCards } from "./declared.js";
import { generalCards, withMissedCards } from "./general.js";
import { whyNoResults } from "./no-results.js";
import { nextPage, numberedLinks, pageNumber, withAppendedPages } from "./paging.js";
import { orPlainList } from "./plain-list.js";
import { isWebTab, queryOf, scopeOf } from "./search.js";
import { holds } from "./select.js";

export { guessEngine } from "./any-site.js";
export { searchAddress } from "./search.js";

/** @typedef {import("../engines/index.js").Engine} Engine */
/** @typedef {import("./card.js").Result} Result */
/** @typedef {import("./paging.js").Next} Next */
/**
 * @typedef {object} Reading
 * @property {"results" | "empty" | "blocked" | "needsScript" | "unreadable"} kind
 * @property {string} query
 * @property {number | null} page From 1; null where the page does not say.
 * @property {string} scope The host and the engine's filters. Equal on all pages of one search.
 * @property {Result[]} results
 * @property {Next | null} next
 * @property {import("./paging.js").NumberedLink[]} numbered Links to other pages of this search.
 */

const FEW = 3;

/**
 * A POSTed search and SearXNG are recognised by the page's content, so call this again as the document loads.
 * @param {Engine[]} engines
 * @param {URL} url
 * @param {Document} document
 * @returns {Engine | null} Null on verticals such as images or news, and on pages that are not searches.
 */
export function findEngine(engines, url, document) {
  const isAt = (/** @type {Engine} */ engine) =>
    engine.path.test(url.pathname) && (isOnHostOf(engine, url) || holds(document, engine.signature));
  const engine = engines.find(isAt);
  return engine && queryOf(engine, document, url) && isWebTab(engine, document, url) ? engine : null;
}

/**
 * @param {Engine} engine
 * @param {Document} document
 * @param {URL} url
 * @param {boolean} [anyList] Whether to accept a plain list of links.
 * @returns {Reading}
 */
export function readPage(engine, document, url, anyList = false) {
  const query = queryOf(engine, document, url);
  const page = pageNumber(engine, document, url);
  const search = { query, page, scope: scopeOf(engine, document, url) };
  const nothing = { ...search, results: [], next: null, numbered: [] };
  if (holds(document, engine.markup.blocked)) return { ...nothing, kind: "blocked" };
  if (holds(document, engine.markup.needsScript)) return { ...nothing, kind: "needsScript" };

  const cards = withMissedCards(declaredCards(engine.markup, document, query), engine, url, query);
  let results = resultsOf(cards, engine, url, query);
  if (!results.length && holds(document, engine.markup.empty)) return { ...nothing, kind: "empty" };
  if (results.length <= FEW) {
    const general = generalCards(engine, document, url, query);
    const listed = anyList && !query ? orPlainList(general, engine, document, url) : general;
    results = completed(results, resultsOf(listed, engine, url, query));
  }
  if (!results.length) return { ...nothing, kind: whyNoResults(document, url, query) };
  const next = nextPage(engine, document, url, results);
  return {
    ...search,
    kind: "results",
    results: withAppendedPages(engine.paging, results, url, page ?? 1, next),
    next,
    numbered: numberedLinks(engine, document, url, results, next),
  };
}

/**
 * @param {Document} document
 * @param {URL} url
 */
export function readAnyPage(document, url) {
  return readPage(guessEngine(document, url), document, url, true);
}

/**
 * After a redesign, an engine's selectors may match few results or none. The general reader's are used if they
 * include those and are more than twice as many.
 * @param {Result[]} declared
 * @param {Result[]} general
 */
function completed(declared, general) {
  const found = new Set(general.map(({ url, link }) => url ?? link));
  const isSameList = declared.every(({ url, link }) => found.has(url ?? link));
  return isSameList && general.length > declared.length * 2 ? general : declared;
}
