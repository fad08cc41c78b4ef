/** One search's view state, kept across page loads in this tab. The background's `tab-memory.js` stores it. */

import { ask } from "../messages.js";

/** @import {Arrival, HeldSearch, SearchState} from "../messages.js" */

export class Memory {
  /** @type {SearchState} */
  kept = {};
  /** Whether the user has shown that the first page did not help. */
  needsMore = false;
  /** @type {HeldSearch | undefined} After Back or Forward, the search as the tab last showed it. */
  returnedTo;
  /** @type {"unread" | "reading" | "read"} Nothing is written until the tab's own copy has been read. */
  #state = "unread";
  #key;
  #query;

  /**
   * @param {string | null} key Null for a page that is not a search. Nothing is stored for it.
   * @param {string} query
   */
  constructor(key, query) {
    this.#key = key;
    this.#query = query;
  }

  get isUnread() {
    return this.#state === "unread";
  }

  /**
   * Tells the background that this search is shown, and loads the state that it has stored for it.
   * @param {Arrival} arrival
   */
  async arrive(arrival) {
    if (!this.#key) return;
    const isFirstTime = this.isUnread;
    if (!isFirstTime) this.#state = "reading";
    const search = { key: this.#key, query: this.#query, arrival };
    const { kept, needsMore, returnedTo } = await ask("arrive", search);
    // After Back, the tab's copy is the newer: another page of this search may have changed it.
    this.kept = isFirstTime ? { ...kept, ...this.kept } : { ...this.kept, ...kept };
    this.needsMore ||= needsMore;
    this.returnedTo = returnedTo;
    this.#state = "read";
  }

  /** @param {SearchState} changes */
  keep(changes) {
    Object.assign(this.kept, changes);
    if (this.#key && this.#state === "read") ask("keep", { key: this.#key, kept: this.kept });
  }
}
