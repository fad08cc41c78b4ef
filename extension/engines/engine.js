/** What a declaration may say. `tsc` holds each one to these types. Strings are CSS selectors unless noted. */

/**
 * @typedef {object} Markup
 * @property {string} [result] One result's card. With none, only the general reader reads the page.
 * @property {string} [link] In a card: the link to the result.
 * @property {string} [title] In a card: the title, where that is not the link's whole text.
 * @property {string} [snippet] In a card.
 * @property {true} [rows] A card is a table row, and goes on in the rows that follow it.
 * @property {string} [destination] The name of a card's attribute that holds the address behind a redirect.
 * @property {string} [omit] Parts of a title or snippet that are not its text, such as "Read more".
 * @property {string} [ads] Anything in, on or around an ad.
 * @property {string} [skip] Blocks whose contents are neither results nor the pager.
 * @property {string} [empty] Present when the search found nothing.
 * @property {string} [blocked] Present on a challenge.
 * @property {string} [needsScript] Present on a page that only its scripts fill.
 * @property {string} [otherTab] Present on an image or video tab that the address does not give away.
 */

/**
 * @typedef {object} Paging
 * @property {string} [parameter] The name of the address parameter or form field that chooses the page.
 * @property {RegExp} [inPath] In its place: a path whose first group is the page's number.
 * @property {number} [first] Its value on the first page; 0 by default.
 * @property {true} [offset] It counts results, not pages.
 * @property {number} [size] Results on a page; 10 by default.
 * @property {number} [firstSize] Results on the first page, where that differs from `size`.
 * @property {string} [sizeParameter] The name of the address parameter that changes `size`.
 * @property {string} [next] The link or form to the next page. Links are also found by `parameter`.
 * @property {string} [previous] The form to the page before, which numbers a last page.
 * @property {string} [current] The pager's number for this page.
 * @property {string} [rank] A result's number in the whole search.
 * @property {string} [more] The button that appends results to the list.
 * @property {true} [unlinked] The page has no next link, but a full page has a next address.
 */

/**
 * @typedef {object} Engine
 * @property {string} id
 * @property {string} name
 * @property {string[]} matches Match patterns for the manifest.
 * @property {string} [signature] Recognises an engine that runs on any host.
 * @property {RegExp} path The path of a result page.
 * @property {string[]} query Names of the parameter that holds the query, the usual one first.
 * @property {string} [newSearch] The path that takes that parameter, where a result page's does not.
 * @property {Record<string, RegExp>} [otherTabs] By parameter: its values on tabs that are not the web's.
 * @property {RegExp} [otherHosts] Hosts within `matches` that serve such tabs.
 * @property {string[]} filters Parameters that change the results and that the engine keeps from page to page.
 * @property {Markup} markup
 * @property {Paging} paging
 */

/**
 * @param {string[]} hosts
 * @param {string[]} paths `/*` for an engine that can go from its home page to results without a page load.
 */
export function patterns(hosts, ...paths) {
  return hosts.flatMap((host) => paths.map((path) => `https://${host}${path}`));
}

/** A long list of names, written with spaces between them. @param {string} text */
export function names(text) {
  return text.trim().split(/\s+/);
}

/**
 * The match pattern for a host that the user adds. Firefox refuses one with a port.
 * @param {URL} url
 */
export function hostPattern({ protocol, hostname }) {
  return `${protocol}//${hostname}/*`;
}

/**
 * @param {Engine} engine
 * @param {URL} url
 */
export function isOnHostOf(engine, { hostname }) {
  return engine.matches.some((pattern) => {
    const host = pattern.split("/")[2];
    return host.startsWith("*.") ? `.${hostname}`.endsWith(host.slice(1)) : hostname === host;
  });
}
