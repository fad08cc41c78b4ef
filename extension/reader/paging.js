/** Which page this is, and the way to the next. */

import { webAddress } from "../view/web-address.js";
import { addressOf } from "./links.js";
import { fieldsOf, isPageOf, isSameSearch, isSearchAddress } from "./search.js";
import { ancestors, isWithin, selectAll } from "./select.js";
import { textOf } from "./text.js";

/** @typedef {import("../engines/index.js").Engine} Engine */
/** @typedef {import("../engines/engine.js").Paging} Paging */
/** @typedef {import("./card.js").Result} Result */
/**
 * @typedef {{kind: "link", url: string}
 *   | {kind: "form", url: string, method: "GET" | "POST", fields: [string, string][]}
 *   | {kind: "button", element: HTMLElement}} Next
 */
/** @typedef {{kind: "link", url: string, page: number}} NumberedLink */

/**
 * @param {Engine} engine
 * @param {Document} document
 * @param {URL} url
 * @returns {number | null}
 */
export function pageNumber(engine, document, url) {
  const { paging } = engine;
  /** @type {(form: Element | undefined, distance: number) => number | null} */
  const beside = (form, distance) => {
    const page =
      form && numberIn(paging, { searchParams: new URLSearchParams(fieldsOf(form)), pathname: "" });
    return page ? Math.max(1, page + distance) : null;
  };
  const rank = shownNumber(document, paging.rank);
  return (
    shownNumber(document, paging.current) ??
    (rank ? Math.ceil(rank / pageSize(paging, url.searchParams)) : null) ??
    numberIn(paging, url) ??
    beside(nextForm(paging, document), -1) ??
    beside(selectAll(document, paging.previous)[0], 1) ??
    (isSearchAddress(engine, url, url) || (!engine.markup.result && isNumbered(paging)) ? 1 : null)
  );
}

/**
 * The way to the next page. Whatever a selector matches, it is on this origin, and never an ad or a result.
 * @param {Engine} engine
 * @param {Document} document
 * @param {URL} url
 * @param {Result[]} results
 * @returns {Next | null}
 */
export function nextPage(engine, document, url, results) {
  const { paging } = engine;
  const isPager = pagerTest(engine, results);
  const form = nextForm(paging, document);
  const action = form && isPager(form) && webAddress(form.getAttribute("action") || url.href, url);
  if (form && action && action.origin === url.origin && engine.path.test(action.pathname)) {
    const method = form.getAttribute("method")?.toUpperCase() === "POST" ? "POST" : "GET";
    return { kind: "form", url: action.href, method, fields: fieldsOf(form) };
  }

  const link =
    nearestLaterPage(engine, selectAll(document, paging.next), url, isPager) ??
    nearestLaterPage(engine, pagingLinks(paging, document), url, isPager) ??
    unlinkedPage(paging, url, pageNumber(engine, document, url) ?? 1, results.length);
  if (link) return { kind: "link", url: link.href };

  const button = selectAll(document, paging.more).find((found) => {
    const address = addressOf(found, url);
    return (
      isPager(found) && !found.matches(":disabled") && (!address || isSearchAddress(engine, address, url))
    );
  });
  return button ? { kind: "button", element: /** @type {HTMLElement} */ (button) } : null;
}

/**
 * The pager's numbered links. Each one's text must be the page number in its URL, and it must have the same query
 * and filters as `next`.
 * @param {Engine} engine
 * @param {Document} document
 * @param {URL} url
 * @param {Result[]} results
 * @param {Next | null} next
 * @returns {NumberedLink[]}
 */
export function numberedLinks(engine, document, url, results, next) {
  if (next?.kind !== "link") return [];
  return pagingLinks(engine.paging, document)
    .filter(pagerTest(engine, results))
    .flatMap((link) => {
      const address = addressOf(link, url);
      if (!address || !isSameSearch(engine, address, new URL(next.url))) return [];
      const page = numberIn(engine.paging, address);
      return page === Number(textOf(link)) ? [{ kind: "link", url: address.href, page }] : [];
    });
}

/**
 * Gives page numbers to the results of an infinite-scroll list. Otherwise a reload, which shows only the first
 * page, would replace all that is stored.
 * @param {Paging} paging
 * @param {Result[]} results
 * @param {URL} url
 * @param {number} first The page at which the list begins.
 * @param {Next | null} next If it is a link, the list is a single page, however long.
 * @returns {Result[]}
 */
export function withAppendedPages(paging, results, url, first, next) {
  const size = pageSize(paging, url.searchParams);
  const pages = Math.round(results.length / size);
  if (pages < 2 || !(paging.unlinked || (paging.more && next?.kind !== "link"))) return results;
  return results.map((result, index) => ({
    ...result,
    page: first + Math.min(Math.floor(index / size), pages - 1),
  }));
}

/**
 * @param {Engine} engine
 * @param {Result[]} results
 * @returns {(control: Element) => boolean}
 */
function pagerTest({ markup }, results) {
  const cards = new Set(results.map((result) => result.element));
  return (control) =>
    !isWithin(control, markup.ads) &&
    !isWithin(control, markup.skip) &&
    !ancestors(control).some((parent) => cards.has(parent));
}

/**
 * @param {Paging} paging
 * @param {Document} document
 */
function pagingLinks({ parameter, inPath, more }, document) {
  const links = selectAll(document, inPath ? "a[href]" : parameter && `a[href*="${parameter}="]`);
  return links.filter((link) => !(more && link.matches(`:is(${more})[role=button]`)));
}

/** @param {Paging} paging */
function isNumbered({ parameter, inPath }) {
  return Boolean(parameter || inPath);
}

/**
 * @param {Document} document
 * @param {string | undefined} selector
 */
function shownNumber(document, selector) {
  const numbers = selectAll(document, selector).map((element) => Number(textOf(element)));
  return numbers.find((number) => Number.isInteger(number) && number > 0) ?? null;
}

/**
 * On a last page the pager's last form is a page number, not "Next".
 * @param {Paging} paging
 * @param {Document} document
 */
function nextForm(paging, document) {
  return selectAll(document, paging.next).findLast(
    (found) => found.localName === "form" && !/^\d+$/.test(textOf(found)),
  );
}

/**
 * Of two links to the same page the last wins, as "Next" follows the numbers.
 * @param {Engine} engine
 * @param {Element[]} links
 * @param {URL} url
 * @param {(control: Element) => boolean} isPager
 */
function nearestLaterPage(engine, links, url, isPager) {
  const here = positionIn(engine.paging, url) ?? 0;
  let nearest = null;
  let least = Number.POSITIVE_INFINITY;
  for (const link of links) {
    const address = addressOf(link, url);
    if (!address || !isPageOf(engine, address, url) || !isPager(link)) continue;
    // With no number to compare, as where a site pages by cursor, any link that the selector matched is accepted.
    const position = isNumbered(engine.paging)
      ? positionIn(engine.paging, address)
      : Number(address.href !== url.href);
    if (position && position > here && position <= least) {
      nearest = address;
      least = position;
    }
  }
  return nearest;
}

/**
 * @param {Paging} paging
 * @param {URL} url
 * @param {number} first The page at which the list begins.
 * @param {number} count Results in the list.
 */
function unlinkedPage(paging, url, first, count) {
  const pages = count / pageSize(paging, url.searchParams);
  if (!paging.unlinked || !paging.parameter || !Number.isInteger(pages)) return null;
  const next = new URL(url);
  next.searchParams.set(paging.parameter, String(first + pages));
  return next;
}

/**
 * The paging parameter, counted from 0.
 * @param {Paging} paging
 * @param {Pick<URL, "searchParams" | "pathname">} address
 */
function positionIn({ parameter, inPath, first = 0 }, { searchParams, pathname }) {
  const value = parameter ? searchParams.get(parameter) : inPath?.exec(pathname)?.[1];
  return value && /^\d{1,6}$/.test(value) ? Math.max(0, Number(value) - first) : null;
}

/**
 * @param {Paging} paging
 * @param {Pick<URL, "searchParams" | "pathname">} address
 */
function numberIn(paging, address) {
  const position = positionIn(paging, address);
  return position === null
    ? null
    : 1 + Math.ceil(position / (paging.offset ? pageSize(paging, address.searchParams) : 1));
}

/**
 * @param {Paging} paging
 * @param {URLSearchParams} parameters
 */
export function pageSize({ size = 10, sizeParameter }, parameters) {
  const chosen = Number(sizeParameter && parameters.get(sizeParameter));
  return chosen >= 1 ? chosen : size;
}
