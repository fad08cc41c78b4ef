/** The pages of one search that this document has read, and which of them the daemon still lacks. */

import { pageSize } from "../reader/paging.js";
import { identity } from "./results.js";

/** @import {Paging} from "../engines/engine.js" */
/** @import {PostedResult} from "../messages.js" */

export class PageList {
  /** @type {Map<number, PostedResult[]>} By page number, from 1. */
  #pages = new Map();
  /** @type {Set<number>} */
  #unsent = new Set();

  get numbers() {
    return [...this.#pages.keys()];
  }

  get results() {
    return [...this.#pages.values()].flat();
  }

  /** The first page, in the order of reading, that waits to be sent. */
  get nextUnsent() {
    return [...this.#unsent].at(0);
  }

  /** @param {number} number */
  get(number) {
    return this.#pages.get(number) ?? [];
  }

  /**
   * Stores a page whole. Repeats of earlier pages stay in it, since they take up ranks.
   * @param {number} number
   * @param {Omit<PostedResult, "rank">[]} results
   * @param {number} firstRank
   * @returns {boolean} Whether the page is new or has changed.
   */
  set(number, results, firstRank) {
    const before = this.get(number).map(identity);
    const after = results.map(identity);
    if (JSON.stringify(before) === JSON.stringify(after)) return false;
    const ranked = results.map(({ title, snippet, url, link, site }, position) => {
      return { rank: firstRank + position, title, snippet, url, link, site };
    });
    this.#pages.set(number, ranked);
    this.#unsent.add(number);
    return true;
  }

  /** @param {number} number */
  markSent(number) {
    this.#unsent.delete(number);
  }

  /** @param {number} number */
  markUnsent(number) {
    if (this.#pages.has(number)) this.#unsent.add(number);
  }
}

/**
 * The rank of a page's first result, supposing that the pages before it are full.
 * @param {Paging} paging
 * @param {URLSearchParams} parameters Those of the search's address, which may set the page size.
 * @param {number} page
 * @param {number} length The number of results on that page.
 */
export function firstRankOf(paging, parameters, page, length) {
  if (page === 1) return 1;
  const declaredSize = pageSize(paging, parameters);
  // An engine that counts pages, not results, may serve longer ones than it is declared to.
  const size = paging.offset ? declaredSize : Math.max(declaredSize, length);
  return (paging.firstSize ?? size) + (page - 2) * size + 1;
}
