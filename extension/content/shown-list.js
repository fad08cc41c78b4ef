/** The list of results that the document shows now. It may grow, or be replaced, without a page load. */

import { mostlyRemains, notAmong } from "./results.js";

/** @import {Reading} from "../reader/index.js" */
/** @import {PageResult} from "./results.js" */

export class ShownList {
  /** @type {PageResult[]} */
  results = [];
  /** @type {Reading["next"]} */
  #next = null;
  /** @type {(() => void) | null} Set while a press of the "more" button waits for its results. */
  #onMore = null;

  /** @param {number} page The page at which the list begins. */
  constructor(page) {
    this.firstPage = page;
    this.lastPage = page;
  }

  /** The engine's own "more results" button. */
  get button() {
    return this.#next?.kind === "button" && this.#next.element.isConnected ? this.#next.element : null;
  }

  get expectsMore() {
    return this.#onMore !== null;
  }

  /**
   * Replaces the list with a new reading of the document.
   * @param {Reading} reading
   * @returns {Map<number, PageResult[]>} The list's results by page number, in order.
   */
  update({ results, next, page }) {
    const hasNewResults = results.length > this.results.length || notAmong(results, this.results).length > 0;
    // Most buttons add to the list, but some put the next page in its place.
    if (this.expectsMore && !mostlyRemains(this.results, results)) this.firstPage = this.lastPage + 1;
    this.results = results;
    // A button is often taken away while its results load.
    if (next || hasNewResults) this.#next = next;
    if (hasNewResults) this.#onMore?.();

    const readerFirstPage = page ?? 1;
    const pages = Map.groupBy(results, (result) => {
      return this.firstPage + (result.page ?? readerFirstPage) - readerFirstPage;
    });
    this.lastPage = Math.max(this.lastPage, ...pages.keys());
    return pages;
  }

  /**
   * Presses the button, and resolves once the list has new results.
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  pressMore(signal) {
    return new Promise((resolve, reject) => {
      const abort = () => {
        this.#onMore = null;
        reject(signal.reason);
      };
      signal.addEventListener("abort", abort);
      this.#onMore = () => {
        this.#onMore = null;
        signal.removeEventListener("abort", abort);
        resolve();
      };
      this.button?.click();
    });
  }
}
