/** How the user came to the search that the document shows. */

/** @import {Paging} from "../engines/engine.js" */
/** @import {Arrival} from "../messages.js" */

export class Arrivals {
  /** Whether the latest navigation was Back or Forward, and no search has claimed it yet. */
  #byHistory = wasLoadedByHistory();

  constructor() {
    // An engine that navigates in place loads no document for Back.
    addEventListener("popstate", () => {
      this.#byHistory = true;
    });
    window.navigation?.addEventListener("currententrychange", ({ navigationType }) => {
      if (navigationType === "push") this.#byHistory = false;
    });
  }

  /**
   * Call once for each search that is shown.
   * @param {Paging} paging
   * @param {number} page
   * @returns {Arrival}
   */
  take({ parameter }, page) {
    const byHistory = this.#byHistory;
    this.#byHistory = false;
    if (byHistory) return "history";
    // A pager's link to the first page names it, as in `start=0`. A search box does not.
    const namesPage = parameter && new URLSearchParams(location.search).has(parameter);
    return page > 1 || namesPage ? "paging" : "fresh";
  }
}

function wasLoadedByHistory() {
  const [entry] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return entry?.type === "back_forward";
}
