/** Which page of a search to read next, and the link or form that leads to it. */

import { pageSize } from "../reader/paging.js";

/** @import {Paging} from "../engines/engine.js" */
/** @import {Reading} from "../reader/index.js" */
/** @import {PageRequest} from "./paging.js" */

/** @typedef {{page: number, request: PageRequest}} Step */

export class Route {
  /** @type {Set<number>} Pages for which the engine served another page's results, in this run. */
  repeated = new Set();
  /** @type {Map<number, PageRequest>} By page: what the pagers seen so far offer. */
  #requests = new Map();
  /** @type {Set<number>} Pages whose pagers have been seen. */
  #read = new Set();
  #lastPage = Number.POSITIVE_INFINITY;
  #paging;

  /** @param {Paging} paging */
  constructor(paging) {
    this.#paging = paging;
  }

  /**
   * Records the links and forms of a page's pager.
   * @param {number} page
   * @param {Pick<Reading, "next" | "numbered">} pager
   */
  learn(page, { next, numbered }, isRepeat = false) {
    (isRepeat ? this.repeated : this.#read).add(page);
    for (const link of numbered) this.#requests.set(link.page, link);
    if (!next || next.kind === "button") return;
    // A repeat may be the first page whole, whose next link leads to page 2 again.
    if (!isRepeat || !this.#requests.has(page + 1)) this.#requests.set(page + 1, next);
  }

  /** @param {number} page */
  endsAt(page) {
    this.#lastPage = Math.min(this.#lastPage, page);
  }

  /**
   * The first page that the daemon lacks. If no known link leads there, the closest stored page, which is
   * fetched again to get its pager.
   * @param {number[]} stored The pages that the daemon holds.
   * @returns {Step | null}
   */
  step(stored) {
    const furthestRead = Math.max(...this.#read);
    /** @type {Step | null} */
    let closestStored = null;
    for (let page = 1; page <= this.#lastPage; page++) {
      if (this.#read.has(page) || this.repeated.has(page)) continue;
      const wasSkipped = page < furthestRead;
      const mayConstruct = wasSkipped || this.repeated.has(page - 1);
      const request = this.#requests.get(page) ?? (mayConstruct ? this.#construct(page) : null);
      if (stored.includes(page)) {
        if (request && !wasSkipped) closestStored = { page, request };
      } else if (request) {
        return { page, request };
      } else if (!wasSkipped) {
        return closestStored;
      }
    }
    return null;
  }

  /**
   * A known link or form, with another page's number in it.
   * @param {number} page
   * @returns {PageRequest | null}
   */
  #construct(page) {
    const { parameter, offset, first = 0 } = this.#paging;
    const [template = { kind: "link", url: location.href }] = this.#requests.values();
    const url = new URL(template.url);
    const fields = template.kind === "form" ? new URLSearchParams(template.fields) : url.searchParams;
    // A form's offsets do not grow evenly.
    if (!parameter || !fields.has(parameter) || (offset && template.kind === "form")) return null;
    const value = `${first + (page - 1) * (offset ? pageSize(this.#paging, fields) : 1)}`;
    if (template.kind === "form") {
      fields.set(parameter, value);
      return { ...template, fields: [...fields] };
    }
    // The rest of the address stays as written, since it may not be in UTF-8.
    url.search = url.search.replace(new RegExp(`(?<=[?&]${parameter}=)[^&]*`), value);
    return { kind: "link", url: url.href };
  }
}
