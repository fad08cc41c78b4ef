/** Which search a page shows: its query, tab and filters. */

import { webAddress } from "../view/web-address.js";
import { isAdAddress } from "./links.js";
import { holds, selectAll } from "./select.js";

/** @typedef {import("../engines/index.js").Engine} Engine */

// Values that mean "no filter", which a form includes and a URL omits.
const UNFILTERED = new Set(["", "all", "auto", "general", "wt-wt"]);

/**
 * @param {Engine} engine
 * @param {Document} document
 * @param {URL} url
 */
export function queryOf(engine, document, url) {
  // A bot check's `continue` parameter holds the URL of the search that it interrupted.
  const { searchParams } = webAddress(url.searchParams.get("continue")) ?? url;
  const inAddress = firstOf(engine.query, searchParams);
  // An address in another encoding than UTF-8 reads as U+FFFD, which would make different queries equal.
  if (inAddress && !inAddress.includes("\ufffd")) return inAddress;
  return queryInForm(engine, document) ?? inAddress ?? "";
}

/**
 * @param {Engine} engine
 * @param {Document} document
 * @param {URL} url
 */
export function isWebTab(engine, document, url) {
  const parameters = parametersOf(engine, document, url);
  return !(
    holds(document, engine.markup.otherTab) ||
    engine.otherHosts?.test(url.hostname) ||
    Object.entries(engine.otherTabs ?? {}).some(([name, values]) => values.test(parameters.get(name) ?? ""))
  );
}

/**
 * The host and the filters. Only declared filters are included, so a login token in the URL never is.
 * @param {Engine} engine
 * @param {Document} document
 * @param {URL} url
 */
export function scopeOf(engine, document, url) {
  const filters = filtersOf(engine, parametersOf(engine, document, url));
  return filters.size ? `${url.host}?${filters}` : url.host;
}

/**
 * The first page of another query, with the same filters.
 * @param {Engine} engine
 * @param {URL} url
 * @param {string} query
 */
export function searchAddress(engine, url, query) {
  const name = engine.query.find((candidate) => url.searchParams.has(candidate)) ?? engine.query[0];
  const kept = [...url.searchParams].filter(([parameter]) => engine.filters.includes(parameter));
  return `${url.origin}${engine.newSearch ?? url.pathname.split(";")[0]}?${new URLSearchParams([[name, query], ...kept])}`;
}

/**
 * Whether `address` is another search on the engine that shows `page`.
 * @param {Engine} engine
 * @param {URL} address
 * @param {URL} page
 */
export function isSearchAddress(engine, address, page) {
  return (
    address.origin === page.origin &&
    engine.path.test(address.pathname) &&
    firstOf(engine.query, address.searchParams) !== undefined
  );
}

/**
 * Whether `address` may be another page of the list at `page`. On an undeclared site, a list may have no query.
 * @param {Engine} engine
 * @param {URL} address
 * @param {URL} page
 */
export function isPageOf(engine, address, page) {
  if (engine.markup.result) return isSearchAddress(engine, address, page);
  const query = firstOf(engine.query, page.searchParams);
  const isHere = address.origin === page.origin && engine.path.test(address.pathname);
  return isHere && !isAdAddress(address) && (!query || mentions(address, query));
}

/**
 * Whether a parameter, or a part of the path, is `query`.
 * @param {URL} address
 * @param {string} query
 */
export function mentions({ pathname, searchParams }, query) {
  const parts = pathname
    .split("/")
    .map((part) => new URLSearchParams(`x=${part.replace(/\.html?$/, "")}`).get("x") ?? "");
  // In a Firefox content script, `values()` and `keys()` cannot be iterated.
  const values = [...searchParams].map(([, value]) => value);
  return [...parts, ...values].some((part) => normalisedQuery(part) === normalisedQuery(query));
}

/**
 * Lower case with separators as spaces, so that a query equals its URL slug.
 * @param {string} text
 */
export function normalisedQuery(text) {
  return text
    .toLowerCase()
    .replace(/[\s+_-]+/g, " ")
    .trim();
}

/**
 * Whether two addresses agree in engine, query and filters.
 * @param {Engine} engine
 * @param {URL} address
 * @param {URL} other
 */
export function isSameSearch(engine, address, other) {
  /** @param {URL} url */
  const identity = ({ searchParams }) =>
    `${filtersOf(engine, searchParams)} ${firstOf(engine.query, searchParams)}`;
  return isPageOf(engine, address, other) && identity(address) === identity(other);
}

/**
 * The fields that a pager's form posts. Its buttons have no names, so only hidden inputs matter.
 * @param {Element} form
 * @returns {[string, string][]}
 */
export function fieldsOf(form) {
  return selectAll(form, "input[type=hidden][name]").map((input) => [
    input.getAttribute("name") ?? "",
    input.getAttribute("value") ?? "",
  ]);
}

/**
 * A posted search has nothing in its address, but its pager's forms repeat all of it.
 * @param {Engine} engine
 * @param {Document} document
 * @param {URL} url
 */
function parametersOf(engine, document, url) {
  const [form] = pagerForms(engine, document);
  return form ? new URLSearchParams(fieldsOf(form)) : url.searchParams;
}

/**
 * @param {Engine} engine
 * @param {URLSearchParams} parameters
 */
function filtersOf(engine, parameters) {
  return new URLSearchParams(
    engine.filters.flatMap((name) =>
      parameters
        .getAll(name)
        .filter((value) => !UNFILTERED.has(value))
        .map((value) => [name, value]),
    ),
  );
}

/**
 * The pager's form is tried first: the search box may hold text typed since, and other forms hold suggested queries.
 * @param {Engine} engine
 * @param {Document} document
 */
function queryInForm(engine, document) {
  const named = `:is(${engine.query.map((name) => `[name="${name}"]`)})`;
  const fields = [
    ...pagerForms(engine, document).flatMap((form) => selectAll(form, `input${named}`)),
    ...selectAll(document, `:is(input:not([type=hidden]), textarea)${named}`),
    ...selectAll(document, `input[type=hidden]${named}`),
  ];
  return fields.map((field) => /** @type {HTMLInputElement} */ (field).defaultValue.trim()).find(Boolean);
}

/**
 * @param {Engine} engine
 * @param {Document} document
 */
function pagerForms({ paging }, document) {
  const pagers = [...selectAll(document, paging.next), ...selectAll(document, paging.previous)];
  return pagers.filter((found) => found.localName === "form");
}

/**
 * @param {string[]} names
 * @param {URLSearchParams} parameters
 */
function firstOf(names, parameters) {
  return names.map((name) => parameters.get(name)?.trim()).find(Boolean);
}
