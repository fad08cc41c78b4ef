/** The search that this page shows, on a declared engine or on a host that the user has added. */

import { hostPattern, isOnHostOf } from "../engines/engine.js";
import { findEngine, guessEngine, searchAddress } from "../reader/index.js";
import { queryOf } from "../reader/search.js";
import { holds } from "../reader/select.js";
import { formEncoded } from "./encoding.js";

/**
 * @param {import("../engines/index.js").Engine[]} engines
 * @param {URL} url
 * @param {string[]} addedHosts
 */
export function engineHere(engines, url, addedHosts) {
  const isAdded = addedHosts.includes(hostPattern(url));
  const allowed = engines.filter((engine) => isAdded || isOnHostOf(engine, url));
  const declared = findEngine(allowed, url, document);
  if (declared || !isAdded) return declared;
  // On a known engine's image tab, the general reader must not take over.
  if (engines.some(({ signature }) => holds(document, signature))) return null;
  const guessed = guessEngine(document, url);
  return queryOf(guessed, document, url) ? guessed : null;
}

/**
 * The first page for `query`, with this page's filters.
 * @param {import("../engines/index.js").Engine} engine
 * @param {string} query
 */
export function addressOfSearch(engine, query) {
  const url = new URL(searchAddress(engine, new URL(location.href), query));
  url.search = formEncoded(url.searchParams);
  return url.href;
}
