/** Which page of a search to read next, and the way there. */

import { pageSize } from "../reader/paging.js";

/** @import {Paging} from "../engines/engine.js" */
/** @import {Reading} from "../reader/index.js" */
/** @import {Address} from "./paging.js" */

export class Route {
  /** @type {Set<number>} Pages for which the engine repeated another, in this run. */
  passedOver = new Set();
  /** @type {Map<number, Address>} */
  #ways = new Map();
  /** @type {Set<number>} Pages whose pagers have been seen. */
  #read = new Set();
  #end = Number.POSITIVE_INFINITY;
  #paging;

  /** @param {Paging} paging */
  constructor(paging) {
    this.#paging = paging;
  }

  /**
   * @param {number} page
   * @param {Pick<Reading, "next" | "numbered">} pager
   */
  learn(page, { next, numbered }, isRepeat = false) {
    (isRepeat ? this.passedOver : this.#read).add(page);
    for (const link of numbered) this.#ways.set(link.page, link);
    // A repeat may be the first page whole, with its pager.
    if (next && next.kind !== "button" && !(isRepeat && this.#ways.has(page + 1)))
      this.#ways.set(page + 1, next);
  }

  /** @param {number} page */
  endsAt(page) {
    this.#end = Math.min(this.#end, page);
  }

  /**
   * The first page that is missing or, with no way there, the stored page that leads closest to it.
   * @param {number[]} stored
   * @returns {{page: number, way: Address} | null}
   */
  step(stored) {
    const furthest = Math.max(...this.#read);
    /** @type {{page: number, way: Address} | null} */
    let onTheWay = null;
    for (let page = 1; page <= this.#end; page++) {
      if (this.#read.has(page) || this.passedOver.has(page)) continue;
      const isSkipped = page < furthest;
      const way =
        this.#ways.get(page) ?? (isSkipped || this.passedOver.has(page - 1) ? this.#made(page) : null);
      if (stored.includes(page)) onTheWay = way && !isSkipped ? { page, way } : onTheWay;
      else if (way) return { page, way };
      else if (!isSkipped) return onTheWay;
    }
    return null;
  }

  /**
   * A known way with another page's number in it.
   * @param {number} page
   * @returns {Address | null}
   */
  #made(page) {
    const { parameter, offset, first = 0 } = this.#paging;
    const [model = { kind: "link", url: location.href }] = this.#ways.values();
    const url = new URL(model.url);
    const fields = model.kind === "form" ? new URLSearchParams(model.fields) : url.searchParams;
    // A form's offsets do not grow evenly.
    if (!parameter || !fields.has(parameter) || (offset && model.kind === "form")) return null;
    const value = `${first + (page - 1) * (offset ? pageSize(this.#paging, fields) : 1)}`;
    if (model.kind === "form") {
      fields.set(parameter, value);
      return { ...model, fields: [...fields] };
    }
    // The rest of the address stays as written, since it may not be in UTF-8.
    url.search = url.search.replace(new RegExp(`(?<=[?&]${parameter}=)[^&]*`), value);
    return { kind: "link", url: url.href };
  }
}
