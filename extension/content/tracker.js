/**
 * Decides which search a page shows. An engine that navigates in place changes its address and its
 * results at different moments, and in between they do not belong together.
 */

import { Arrivals } from "./arrival.js";
import { mostlyRemains, notAmong } from "./results.js";
import { Visit } from "./visit.js";

/** @import {Engine, Reading} from "../reader/index.js" */

// How long to wait for new results after the address has changed, and for a new address after the results have.
const LAG_MS = { results: 1500, address: 3000 };
const TIMER_SLACK_MS = 100;

export class Tracker {
  /** @type {Visit | null} The current search, which the sidebar shows. */
  visit = null;
  /** @type {Visit | null} The last visit that had results. They may still be in the page. */
  #previous = null;
  /** @type {number | null} Since when the address and the results have been of different searches. */
  #mismatchSince = null;
  #timer = 0;
  #arrivals = new Arrivals();
  #onChange;
  #readAgain;

  /**
   * @param {() => void} onChange
   * @param {() => void} readAgain
   */
  constructor(onChange, readAgain) {
    this.#onChange = onChange;
    this.#readAgain = readAgain;
  }

  /**
   * Passes a reading to the current visit, starts a new visit, or waits for address and results to agree.
   * @param {Engine} engine
   * @param {Reading} reading
   */
  see(engine, reading) {
    const { visit } = this;
    const mismatchSince = this.#mismatchSince;
    this.#mismatchSince = null;
    /** @param {number} lag */
    const hasWaited = (lag) => this.#hasWaited(mismatchSince ?? performance.now(), lag);
    this.#remember();
    const isLeftOver = this.#isLeftOver(engine, reading);

    if (!visit?.isOf(engine, reading)) {
      if (!isLeftOver) this.begin(engine, reading);
      // A corrected typo brings the same results, and an engine may then leave its list as it is.
      else if (hasWaited(LAG_MS.results)) this.begin(engine, reading, true);
      else this.leave();
    } else if (reading.results.length === 0) {
      visit.seeNoResults(reading);
    } else if (visit.unsure && !isLeftOver) {
      this.begin(engine, reading);
    } else if (visit.list.expectsMore || mostlyRemains(visit.list.results, reading.results)) {
      visit.see(reading);
    } else if (
      visit.list.results.length === 0 ||
      (reading.page ?? 1) !== visit.page ||
      hasWaited(LAG_MS.address)
    ) {
      this.begin(engine, reading);
    }
  }

  /**
   * @param {Engine | null} engine Null for a page that is clustered once and not stored.
   * @param {Reading} reading
   */
  begin(engine, reading, unsure = false) {
    this.visit?.deeper?.interrupt();
    this.visit = new Visit(engine, reading, { unsure, arrivals: this.#arrivals, onChange: this.#onChange });
    this.#onChange();
  }

  leave() {
    if (!this.visit) return;
    this.visit.deeper?.interrupt();
    this.#remember();
    this.visit = null;
    this.#onChange();
  }

  /**
   * Whether a mismatch has lasted for `lag`. If not, schedules another reading for that time.
   * @param {number} since
   * @param {number} lag
   */
  #hasWaited(since, lag) {
    const remaining = since + lag - performance.now();
    if (remaining <= 0) return true;
    this.#mismatchSince = since;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#readAgain, remaining + TIMER_SLACK_MS);
    return false;
  }

  #remember() {
    const { visit } = this;
    if (visit?.engine && !visit.unsure && visit.list.results.length > 0) this.#previous = visit;
  }

  /**
   * Whether these are still the results of another search, or of another page of this one.
   * @param {Engine} engine
   * @param {Reading} reading
   */
  #isLeftOver(engine, reading) {
    const last = this.#previous;
    if (!last || reading.results.length === 0) return false;
    if (last.isOf(engine, reading) && (reading.page ?? 1) === last.page) return false;
    const isSameList = last.list.results.some(({ element }) => element.isConnected);
    // A list that is drawn anew under a new query is that query's. Under another page's number, it is a repeat.
    if (!isSameList && !last.isOf(engine, reading)) return false;
    return (
      notAmong(reading.results, last.list.results).length === 0 ||
      notAmong(last.list.results, reading.results).length === 0
    );
  }
}
