/** One search in one page: what the page shows of it, and the daemon's answer. */

import { ask, problemOf } from "../messages.js";
import { pageSize } from "../reader/paging.js";
import { DeeperReading } from "./deeper.js";
import { mostlyRemains, notAmong, posted } from "./results.js";

/** @import {Kept, PostedResult, Problem, SidebarState} from "../messages.js" */
/** @import {Answer} from "../view/answer.js" */
/** @import {PageResult} from "./results.js" */
/** @import {Engine, Reading} from "../reader/index.js" */

// A page that draws its results by script looks unreadable at first.
const DRAWING_MS = 4000;
const SLOW_MS = 8000;

let visits = 0;

export class Visit {
  number = ++visits;
  revision = 0;
  /** @type {Kept} */
  kept = {};
  /** Whether the user has shown that this page did not help. */
  unhelped = false;
  /** Whether the daemon has owed an answer for long. */
  slow = false;
  /** @type {SidebarState["status"]} */
  status = "working";
  /** @type {Answer | null} */
  answer = null;
  /** @type {Problem | null} */
  problem = null;
  /** @type {PageResult[]} */
  onPage = [];
  /** @type {Reading["next"]} */
  next = null;
  /** Whether "Look deeper" has pressed the page's button. */
  expectsMore = false;

  /** @type {Map<number, PostedResult[]>} Every page read here, by number. */
  #pages = new Map();
  /** @type {Set<number>} */
  #unsent = new Set();
  #queue = Promise.resolve();
  #givingUp = 0;
  #arrived = false;
  /** @type {"one" | "all" | null} What the user has asked to forget, until it is forgotten. */
  #toForget = null;
  #key;
  #scope;
  #listStart;
  #onChange;

  /**
   * @param {Engine | null} engine
   * @param {Reading} reading
   * @param {() => void} onChange
   * @param {boolean} unsure The results may be those of the search before, so they are not stored yet.
   */
  constructor(engine, reading, onChange, unsure) {
    this.engine = engine;
    this.unsure = unsure;
    this.query = reading.query;
    this.firstPage = reading.page ?? 1;
    /** The last page that is drawn in the document. */
    this.lastPageShown = this.firstPage;
    this.#listStart = this.firstPage;
    this.deeper = engine && new DeeperReading(this, engine, onChange);
    this.#key = engine && keyOf(engine, reading);
    this.#scope = reading.scope;
    this.#onChange = onChange;
    if (reading.results.length > 0) this.see(reading);
    else if (engine) this.seeNoResults(reading);
    else this.status = "unreadable";
  }

  get results() {
    return [...this.#pages.values()].flat();
  }

  /**
   * @param {Engine} engine
   * @param {Reading} reading
   */
  isOf(engine, reading) {
    return keyOf(engine, reading) === this.#key;
  }

  /** Takes in the list as the page now draws it. @param {Reading} reading */
  see({ results, next, numbered, page }) {
    const unseen = notAmong(results, this.results);
    const changed = results.length > this.onPage.length || notAmong(results, this.onPage).length > 0;
    // Most buttons add to the list, but some put the next page in its place.
    if (this.expectsMore && !mostlyRemains(this.onPage, results)) this.#listStart = this.lastPageShown + 1;
    this.onPage = results;
    // A button is often taken away while its results load.
    if (next || changed) this.next = next;
    if (changed) this.expectsMore = false;
    for (const [offset, added] of Map.groupBy(unseen, (result) => (result.page ?? page ?? 1) - (page ?? 1))) {
      this.lastPageShown = Math.max(this.lastPageShown, this.#listStart + offset);
      this.add(this.#listStart + offset, added);
    }
    this.deeper?.route.learn(this.lastPageShown, { next, numbered });
    this.#onChange();
  }

  /** @param {Reading} reading */
  seeNoResults(reading) {
    if (reading.kind === "blocked") this.deeper?.challenged();
    if (this.onPage.length > 0) return;
    if (reading.kind === "empty" || reading.kind === "blocked") {
      this.status = reading.kind;
      this.#onChange();
    } else if (!this.#givingUp) {
      this.#givingUp = setTimeout(() => {
        if (this.status === "working") this.status = "unreadable";
        this.#onChange();
      }, DRAWING_MS);
    }
  }

  /**
   * @param {number} page
   * @param {PageResult[]} results
   */
  add(page, results) {
    const earlier = this.#pages.get(page) ?? [];
    this.#pages.set(page, [...earlier, ...notAmong(results, earlier).map(posted)]);
    this.#unsent.add(page);
    return this.send();
  }

  /** Asks for the answer afresh, and sends whatever failed before. */
  refresh() {
    if (this.#pages.size > 0) this.#unsent.add(this.firstPage);
    return this.send();
  }

  /** Does again what failed. */
  retry() {
    return this.#toForget ? this.forget(this.#toForget) : this.refresh();
  }

  /** The user acts on these results, so they are this search's. */
  async confirm() {
    if (!this.unsure) return;
    this.unsure = false;
    await this.refresh();
  }

  /**
   * Tells the tab's memory that this search is shown, and learns what the tab was left with.
   * @param {boolean} byHistory
   */
  async arrive(byHistory) {
    if (!this.#key || this.unsure || this.status === "forgotten") return;
    const { kept, unhelped } = await ask("arrive", { key: this.#key, query: this.query, byHistory });
    this.kept = { ...kept, ...this.kept };
    this.unhelped ||= unhelped;
    this.#arrived = true;
  }

  /** @param {Kept} changes */
  keep(changes) {
    Object.assign(this.kept, changes);
    if (this.#key && this.status === "ready") ask("keep", { key: this.#key, kept: this.kept });
  }

  /** Resolves when the daemon has been sent every page, or has failed. */
  send() {
    return this.#inTurn(async () => {
      if (this.#unsent.size === 0 || this.#toForget) return;
      if (!this.#arrived) await this.arrive(wasLoadedByHistory());
      await this.#dropIfForgotten();
      const sent = new Set();
      for (const page of this.#unsent) {
        if (this.status === "forgotten" || this.#toForget) return;
        this.#unsent.delete(page);
        const answer = await this.#post(page).catch((error) => {
          this.#unsent.add(page);
          throw error;
        });
        sent.add(page);
        // What the daemon held only in memory went when it last left.
        for (const lost of answer.saved === false ? this.#pages.keys() : []) {
          if (!answer.pages?.includes(lost) && !sent.has(lost)) this.#unsent.add(lost);
        }
        this.#show(answer, "ready");
      }
    });
  }

  /** @param {"one" | "all"} which */
  forget(which) {
    this.deeper?.interrupt();
    this.#toForget = which;
    return this.#inTurn(async () => {
      const search = this.answer?.search;
      if (which === "all") await ask("forgetAll");
      else if (search) await ask("forget", { search });
      this.#forgotten();
    });
  }

  /** Finds out whether the search was forgotten elsewhere. The user asked for nothing, so no trouble is told. */
  check() {
    return this.#dropIfForgotten().then(this.#onChange, () => {});
  }

  /** Shows the request's problem, if it has one. @param {Promise<unknown>} request */
  report(request) {
    return request
      .catch((error) => {
        this.problem = { ...problemOf(error), forgetting: this.#toForget !== null };
      })
      .then(this.#onChange);
  }

  async #dropIfForgotten() {
    const { search, saved } = this.answer ?? {};
    if (search && (await ask("wasForgotten", { search, saved }))) this.#forgotten();
  }

  #forgotten() {
    this.deeper?.interrupt();
    this.#toForget = null;
    this.kept = {};
    this.#show(null, "forgotten");
  }

  /**
   * @param {Visit["answer"]} answer
   * @param {Visit["status"]} status
   */
  #show(answer, status) {
    if (this.status === "forgotten" && answer) return;
    this.answer = answer;
    this.revision += 1;
    this.status = status;
    this.problem = null;
  }

  /** @param {number} page */
  #post(page) {
    const results = this.#pages.get(page) ?? [];
    const search = { query: this.query, results, settings: { granularity: this.kept.granularity ?? 0 } };
    if (!this.engine || this.unsure) return ask("cluster", search);
    // The daemon needs the ranks only where the page before is missing.
    const { id, paging } = this.engine;
    const size = Math.max(
      pageSize(paging, new URLSearchParams(location.search)),
      paging.offset ? 0 : results.length,
    );
    const ranked = results.map((result, index) => ({ ...result, rank: (page - 1) * size + index + 1 }));
    return ask("postPage", { ...search, results: ranked, engine: id, page, scope: this.#scope });
  }

  /** One request at a time, so that answers cannot overtake each other. @param {() => Promise<void>} work */
  #inTurn(work) {
    const watched = async () => {
      const timer = setTimeout(() => {
        this.slow = true;
        this.#onChange();
      }, SLOW_MS);
      // A reply that comes while the page is in the back/forward cache is lost, and its promise never settles.
      const { promise: restored, resolve } = Promise.withResolvers();
      const onShow = (/** @type {PageTransitionEvent} */ { persisted }) => persisted && resolve(null);
      addEventListener("pageshow", onShow);
      await Promise.race([work(), restored]).finally(() => {
        removeEventListener("pageshow", onShow);
        clearTimeout(timer);
        this.slow = false;
      });
    };
    this.#queue = this.report(this.#queue.then(watched));
    return this.#queue;
  }
}

/**
 * @param {Engine} engine
 * @param {Reading} reading
 */
function keyOf(engine, { query, scope }) {
  return [engine.id, scope, query.trim().toLowerCase().replace(/\s+/g, " ")].join("\n");
}

function wasLoadedByHistory() {
  const [entry] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return entry?.type === "back_forward";
}
