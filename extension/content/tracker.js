/**
 * Decides which search a page shows. An engine that navigates in place changes its address and its
 * results at different moments, and in between neither can be believed.
 */

import { Arrivals } from "./arrival.js";
import { mostlyRemains, notAmong } from "./results.js";
import { Visit } from "./visit.js";

/** @import {Engine, Reading} from "../reader/index.js" */

// How long the address waits for its results to follow, and the results for their address.
const LAG_MS = { results: 1500, address: 3000 };

export class Tracker {
  /** @type {Visit | null} What the sidebar shows. */
  visit = null;
  /** @type {Visit | null} The last visit that had results, which may linger in the page. */
  #last = null;
  /** @type {number | null} Since when address and results have disagreed. */
  #oddSince = null;
  #timer = 0;
  #arrivals = new Arrivals();
  #onChange;
  #lookAgain;

  /**
   * @param {() => void} onChange
   * @param {() => void} lookAgain
   */
  constructor(onChange, lookAgain) {
    this.#onChange = onChange;
    this.#lookAgain = lookAgain;
  }

  /**
   * @param {Engine} engine
   * @param {Reading} reading
   */
  see(engine, reading) {
    const { visit } = this;
    const oddSince = this.#oddSince;
    this.#oddSince = null;
    /** @param {number} lag */
    const hasWaited = (lag) => {
      if (oddSince !== null && performance.now() - oddSince >= lag) return true;
      this.#oddSince = oddSince ?? performance.now();
      clearTimeout(this.#timer);
      this.#timer = setTimeout(this.#lookAgain, this.#oddSince + lag - performance.now() + 100);
      return false;
    };
    this.#remember();
    const lingers = this.#lingers(engine, reading);

    if (!visit?.isOf(engine, reading)) {
      if (!lingers) this.begin(engine, reading);
      // A mended typo brings the same results, and an engine may then leave its list as it is.
      else if (hasWaited(LAG_MS.results)) this.begin(engine, reading, true);
      else this.leave();
    } else if (reading.results.length === 0) {
      visit.seeNoResults(reading);
    } else if (visit.unsure && !lingers) {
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

  #remember() {
    const { visit } = this;
    if (visit?.engine && !visit.unsure && visit.list.results.length > 0) this.#last = visit;
  }

  /**
   * Whether these are still the results of another search, or of another page of this one.
   * @param {Engine} engine
   * @param {Reading} reading
   */
  #lingers(engine, reading) {
    const last = this.#last;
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
