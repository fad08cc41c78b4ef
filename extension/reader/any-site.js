/** Infers an engine declaration (query parameter and paging) from the page, for a site that has none. */

import { addressOf } from "./links.js";
import { mentions, normalisedQuery } from "./search.js";
import { selectAll } from "./select.js";
import { textOf } from "./text.js";

/** @typedef {import("../engines/engine.js").Paging} Paging */
/** @typedef {{address: URL, label: number, isNext: boolean}} Link */

const QUERY_NAMES = "q query search search_query searchTerm keywords keyword term text wd word".split(" ");
// On other sites these hold a page number or a post's id.
const SHORT_QUERY_NAMES = ["k", "s", "p"];
const BOX = "input:is([type=search], [type=text], :not([type])), textarea[role=combobox]";
const SEARCH_BOX = "[type=search], [role=searchbox], [role=search] *, :is([id*=search i], [class*=search i])";
const FILTERS = "type category categories cat sort order lang language".split(" ");
const PAGE_NAMES = "page pageno paged pg batch p".split(" ");
const OFFSET_NAMES = "start offset from first skip pn b s".split(" ");
const NEXT = `[rel~=next], :is(a, form)[class*=next i], [class*=next i] > a:only-of-type, a[id*=next i],
  a[aria-label*=next i], a[title^=next i]`;
const CURRENT = "[aria-current=page], [class*=pagin i] :is(.current, .active)";
const PAGE_WORD = /(?<![a-z])(page|pagina|seite|pg?)[-_/:=]?$/i;
const SMALLEST_OFFSET = 5;

/**
 * @param {Document} document
 * @param {URL} url
 * @returns {import("../engines/index.js").Engine}
 */
export function guessEngine(document, url) {
  const links = selectAll(document, "a[href], link[rel~=next]").flatMap((link) => {
    const address = addressOf(link, url);
    if (address?.origin !== url.origin) return [];
    return {
      address,
      label: Number(/^(?:page )?(\d+)$/i.exec(textOf(link))?.[1]),
      isNext: link.matches(NEXT),
    };
  });
  const all = [...links, { address: url, label: Number.NaN, isNext: false }];
  const paging = guessParameter(all, url) ?? guessPath(all, url);
  // Later pages need not be at the first one's path.
  const later = links.filter(({ address, label, isNext }) => {
    const value = address.searchParams.get(paging?.parameter ?? "");
    return value && (isNext || label === Number(value));
  });
  const paths = [url, ...later.map(({ address }) => address)].map(
    ({ pathname }) => `^${escaped(pathname.replace(/\/?(;.*)?$/, ""))}/?(;|$)`,
  );
  if (paging?.inPath) paths.push(paging.inPath.source);
  return {
    id: url.hostname,
    name: url.hostname,
    matches: [],
    path: new RegExp([...new Set(paths)].join("|")),
    ...guessQuery(document, url),
    filters: FILTERS,
    markup: {},
    paging: { ...paging, next: NEXT, current: CURRENT },
  };
}

/**
 * Finds the query's parameter, preferring one whose value is the text in the search box. If the query is in the
 * URL's path, the search box's name is used.
 * @param {Document} document
 * @param {URL} url
 */
function guessQuery(document, url) {
  const boxes = /** @type {HTMLInputElement[]} */ (selectAll(document, BOX));
  /** @type {(boxes: HTMLInputElement[]) => string[]} */
  const agreeing = (boxes) => {
    const typed = boxes.flatMap((box) => [box.defaultValue, box.value]).map(normalisedQuery);
    return [...url.searchParams].flatMap(([name, value]) =>
      /\p{L}/u.test(value) && typed.includes(normalisedQuery(value)) ? name : [],
    );
  };
  const usual = QUERY_NAMES.filter((name) => url.searchParams.get(name));
  const [name] = [
    ...agreeing(boxes).filter((each) => usual.includes(each)),
    ...agreeing(boxes.filter((box) => box.matches(SEARCH_BOX))),
    ...usual,
    ...agreeing(boxes),
    ...SHORT_QUERY_NAMES.filter((each) => /\D/.test(url.searchParams.get(each) ?? "")),
  ];
  if (name) return { query: [name] };
  const box = boxes.find(
    (each) => each.name && normalisedQuery(each.defaultValue) && mentions(url, each.defaultValue),
  );
  const action = box?.form && URL.parse(box.form.getAttribute("action") ?? "", url);
  return box ? { query: [box.name], ...(action && { newSearch: action.pathname }) } : { query: QUERY_NAMES };
}

/**
 * Finds the paging parameter: one whose value is the page number shown on its link, or else one with a usual name.
 * @param {Link[]} links
 * @param {URL} url
 * @returns {Paging | undefined}
 */
function guessParameter(links, url) {
  const pager = links.filter(
    ({ address, label, isNext }) => label || isNext || address.pathname === url.pathname,
  );
  const shown = pager.flatMap(({ address, label }) =>
    [...address.searchParams].flatMap(([name, value]) =>
      label > 1 && value === String(label) && value !== url.searchParams.get(name) ? name : [],
    ),
  );
  const usual = [...PAGE_NAMES, ...OFFSET_NAMES];
  const inNextLinks = pager
    .filter(({ isNext }) => isNext)
    .flatMap(({ address }) => [...address.searchParams].map(([name]) => name));
  const likely = shown.filter(
    (name) => usual.includes(name) || inNextLinks.includes(name) || /pa?ge?|seite/i.test(name),
  );
  for (const parameter of new Set([...likely, ...usual])) {
    const values = pager.flatMap(({ address, label }) => {
      const value = address.searchParams.get(parameter) ?? "";
      // On blogs, `?p=123` alone is a post's id.
      const isPost =
        parameter === "p" &&
        address.searchParams.size === 1 &&
        !inNextLinks.includes("p") &&
        !shown.includes("p");
      return /^\d{1,6}$/.test(value) && !isPost ? { value: Number(value), label } : [];
    });
    if (values.length) return { parameter, ...guessSteps(parameter, values) };
  }
}

/**
 * Finds a page number in the path: it follows a word such as "page", or the rest of the path is this page's.
 * @param {Link[]} links
 * @param {URL} url
 * @returns {Paging | undefined}
 */
function guessPath(links, url) {
  /** @param {string} path */
  const letters = (path) => path.replace(/\.\w+$|index|\P{L}/gu, "");
  for (const { address, label, isNext } of links) {
    for (const { 0: digits, index } of address.pathname.matchAll(/(?<!\d|%\w?)\d{1,4}(?![\d])/g)) {
      const [before, after] = [
        address.pathname.slice(0, index),
        address.pathname.slice(index + digits.length),
      ];
      const isShown = label > 1 && label === Number(digits);
      const isAlike =
        letters(before.replace(PAGE_WORD, "") + after) === letters(url.pathname) ||
        letters(address.pathname) === letters(url.pathname);
      const isNamed =
        PAGE_WORD.test(before) && (isShown || isNext || (isAlike && /page|seite/i.test(before)));
      if (isNamed || (isShown && isAlike)) {
        return {
          inPath: new RegExp(`^${escaped(before)}(\\d+)${escaped(after.replace(/\/$/, ""))}/?$`),
          first: 1,
        };
      }
    }
  }
}

/**
 * Two numbered links in the pager give the step from page to page, and so the first page's value.
 * @param {string} parameter
 * @param {{value: number, label: number}[]} links
 * @returns {Paging}
 */
function guessSteps(parameter, links) {
  const one = links.find(({ label }) => label > 1);
  const other = one && links.find(({ label }) => label > one.label);
  const size = one && other && (other.value - one.value) / (other.label - one.label);
  if (one && size && size >= 1) {
    return { ...(size > 1 && { offset: true, size }), first: one.value - size * (one.label - 1) };
  }
  const values = links.map(({ value }) => value);
  const countsResults = OFFSET_NAMES.includes(parameter) && values.some((value) => value >= SMALLEST_OFFSET);
  if (countsResults) return { offset: true, first: values.every((value) => value % 10 === 1) ? 1 : 0 };
  const countsFromZero = values.includes(0) || values.every((value) => value === 1);
  return { first: countsFromZero ? 0 : 1 };
}

/** @param {string} text */
function escaped(text) {
  return text.replace(/[^\w/]/g, "\\$&");
}
