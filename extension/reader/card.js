/** Turns cards (the elements of one result each) into results, dropping ads and links to other searches. */

import { webAddress } from "../view/web-address.js";
import { withoutAds } from "./ads.js";
import { addressOf, destinationOf, isAdAddress, shownHost } from "./links.js";
import { isSearchAddress } from "./search.js";
import { holds, isWithin, selectAll } from "./select.js";
import { textOf } from "./text.js";

const LONGEST_READ_MORE = 25;
const UNSHOWN =
  "[hidden], .clipped, [class*=sr-only], [class*=screen-reader], [class*=visually i][class*=hidden i]";

/**
 * @typedef {object} Card
 * @property {Element[]} parts One element, or the table rows that the result spans.
 * @property {Element} link
 * @property {Element} title
 * @property {Element | undefined} snippet
 */

/**
 * @typedef {object} Result
 * @property {string} title
 * @property {string} snippet
 * @property {string} [url] The destination, with any redirect unwrapped.
 * @property {string} [link] The engine's opaque redirect, where there is no `url`.
 * @property {string} [site] The host that the engine shows beside such a link.
 * @property {number} [page] Set in a list to which the engine has appended later pages.
 * @property {Element} element
 * @property {Element[]} [rest] The card's further elements, where it spans several rows.
 */

/**
 * @param {Card[]} cards
 * @param {import("../engines/index.js").Engine} engine
 * @param {URL} page
 * @param {string} query
 * @returns {Result[]}
 */
export function resultsOf(cards, engine, page, query) {
  return withoutAds(cards, query).flatMap((card) => resultOf(card, engine, page) ?? []);
}

/**
 * @param {Card} card
 * @param {import("../engines/index.js").Engine} engine
 * @param {URL} page
 * @returns {Result | null}
 */
function resultOf(card, engine, page) {
  const { ads, destination, omit } = engine.markup;
  const [element, ...rest] = card.parts;
  const address = addressOf(card.link, page);
  if (!address || isAdAddress(address) || isWithin(card.link, ads) || holds(element, ads)) return null;

  let { url, link } = destinationOf(address, page);
  if (link && destination) url = webAddress(element.getAttribute(destination))?.href;
  if (url && (isAdAddress(new URL(url)) || isSearchAddress(engine, new URL(url), page))) return null;

  const text = { title: titleText(card.title, omit), snippet: snippetText(card, omit) };
  if (!text.title) return null;
  const place = { element, ...(rest.length > 0 && { rest }) };
  if (url) return { ...text, url, ...place };
  const site = selectAll(element, "cite, [role=text]")
    .map((cite) => shownHost(textOf(cite)))
    .find(Boolean);
  return { ...text, link, ...(site && { site }), ...place };
}

/**
 * Leaves out a breadcrumb that is set inside the heading, and text that is only for screen readers.
 * @param {Element} title
 * @param {string | undefined} omit
 */
function titleText(title, omit) {
  const breadcrumb = selectAll(title, "span, div, cite").find((part) => {
    const text = textOf(part);
    return /^\S+ ?[›·]/.test(text) && shownHost(text) && text !== textOf(title);
  });
  return textOf(title, omit ? `${omit}, ${UNSHOWN}` : UNSHOWN, breadcrumb) || textOf(title, omit, breadcrumb);
}

/**
 * Leaves out a closing "Read more" link, in any language.
 * @param {Card} card
 * @param {string | undefined} omit
 */
function snippetText({ snippet, title }, omit) {
  const text = textOf(snippet, omit, title);
  const link = snippet && selectAll(snippet, "a").at(-1);
  const label = textOf(link);
  const rest = textOf(snippet, omit, link);
  return label.length <= LONGEST_READ_MORE && text.endsWith(label) && /[.…!?。]$/.test(rest) ? rest : text;
}

/**
 * The rows of a result that spans several: this one and its siblings, up to the next result.
 * @param {Element} row
 * @param {(element: Element) => boolean} startsResult
 */
export function rowsFrom(row, startsResult) {
  const rows = [row];
  for (let next = row.nextElementSibling; next && !startsResult(next); next = next.nextElementSibling) {
    rows.push(next);
  }
  return rows;
}
