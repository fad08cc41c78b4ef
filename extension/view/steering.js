/** Asks the daemon which results fit what the user wants, or are like a given result. */

import { rowsOf } from "./groups.js";

/** @import {Answer, Find} from "./answer.js" */

/** @typedef {{want: string, like: number[]}} Wish */
/** @typedef {{matches: {index: number, score: number, terms: string[]}[], finds: Find[]}} Steered */
/** @typedef {{query: string, results: object[], search?: string}} SteeredSearch */

/**
 * The two routes of docs/http.md, as the view's host reaches them.
 * @typedef {object} SteeringRoutes
 * @property {(search: SteeredSearch) => Promise<{steering: string}>} open
 * @property {(steering: string, wish: Wish) => Promise<Steered>} ask
 */

/**
 * A reply that names results by key, so that it still holds when more pages have arrived.
 * @typedef {object} Ranking
 * @property {{key: string, terms: string[]}[]} matches Best first.
 * @property {(Find & {key: string})[]} finds
 */

/** The daemon's handle for the answer on show. The results are sent once, and not with each keystroke. */
export class SteeringSession {
  /** @type {WeakMap<Answer, Promise<{steering: string}>>} */
  #handles = new WeakMap();

  /** @param {SteeringRoutes} routes */
  constructor(routes) {
    this.routes = routes;
  }

  /**
   * Gets the daemon ready before the first keystroke. A failure shows when something is asked.
   * @param {Answer} answer
   */
  prepare(answer) {
    this.#handle(answer).catch(() => {});
  }

  /**
   * @param {Answer} answer
   * @param {string} want
   * @param {string | null} likeKey
   * @returns {Promise<Ranking>}
   */
  async rank(answer, want, likeKey) {
    const rows = rowsOf(answer.results);
    const like = rows.filter(({ key }) => key === likeKey).map(({ index }) => index);
    const ask = async () => this.routes.ask((await this.#handle(answer)).steering, { want, like });
    const { matches, finds } = await ask().catch(() => {
      // The daemon holds only a few searches, for a few minutes.
      this.#handles.delete(answer);
      return ask();
    });
    /** @type {<Found extends {index: number}>(found: Found) => Found & {key: string}} */
    const keyed = (found) => ({ ...found, key: rows[found.index].key });
    return { matches: matches.map(keyed), finds: finds.map(keyed) };
  }

  /** @param {Answer} answer */
  #handle(answer) {
    const handle = this.#handles.get(answer) ?? this.routes.open(searchOf(answer));
    this.#handles.set(answer, handle);
    return handle;
  }
}

/** Keeps one ranking up to date, with one request at a time. The last ranking stands until the next comes. */
export class LiveRanking {
  /** @type {Ranking | null} */
  ranking = null;
  failed = false;
  /** @type {Parameters<SteeringSession["rank"]> | null} */
  #wanted = null;
  #isAsking = false;

  /**
   * @param {SteeringSession} session
   * @param {() => void} redraw
   */
  constructor(session, redraw) {
    this.session = session;
    this.redraw = redraw;
  }

  /** Whether the ranking is still that of an earlier wish or answer. */
  get isStale() {
    return this.#isAsking;
  }

  /**
   * @param {Answer | null} answer
   * @param {string} want
   * @param {string | null} likeKey
   */
  follow(answer, want, likeKey) {
    if (!answer || !(want || likeKey)) {
      this.#wanted = this.ranking = null;
      this.failed = false;
      return;
    }
    const [lastAnswer, lastWant, lastKey] = this.#wanted ?? [];
    if (answer === lastAnswer && want === lastWant && likeKey === lastKey) return;
    // Under a new "More like this" heading, the earlier list would be a wrong one.
    if (likeKey !== lastKey) this.ranking = null;
    this.#wanted = [answer, want, likeKey];
    this.ask();
  }

  async ask() {
    const asked = this.#wanted;
    if (!asked || this.#isAsking) return;
    this.#isAsking = true;
    const ranking = await this.session.rank(...asked).catch(() => null);
    this.#isAsking = false;
    if (asked !== this.#wanted) return void this.ask();
    this.ranking = ranking;
    this.failed = ranking === null;
    this.redraw();
  }
}

/**
 * @param {Answer} answer
 * @returns {SteeredSearch}
 */
function searchOf({ query, results, search }) {
  return {
    query,
    results: results.map(({ rank, title, snippet, url, host }) => ({
      rank,
      title,
      snippet,
      url,
      site: host,
    })),
    search,
  };
}
