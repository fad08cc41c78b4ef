/**
 * The state of one search in one document: the list that is shown, the pages read so far, the session with
 * the daemon, the view state that the tab keeps, the opened and starred marks, and "Look deeper".
 */

import { ask } from "../messages.js";
import { DeeperReading } from "./deeper.js";
import { Marks } from "./marks.js";
import { Memory } from "./memory.js";
import { firstRankOf, PageList } from "./pages.js";
import { Session } from "./session.js";
import { ShownList } from "./shown-list.js";

/** @import {Choice, ChosenResult, SidebarState} from "../messages.js" */
/** @import {Engine, Reading} from "../reader/index.js" */
/** @import {Arrivals} from "./arrival.js" */
/** @import {PageResult} from "./results.js" */

// A page that draws its results by script looks unreadable at first.
const RENDER_TIMEOUT_MS = 4000;

let visits = 0;

export class Visit {
  /** The sidebar resets its view when this changes. */
  number = ++visits;
  pages = new PageList();
  /** @type {Set<string>} The one-time notices that the panel is showing. See `told-once.js`. */
  telling = new Set();
  /** @type {"working" | "empty" | "blocked" | "unreadable"} The status while there is no answer. */
  #pageStatus = "working";
  #unreadableTimer = 0;
  #search;
  #arrivals;
  #onChange;

  /**
   * @param {Engine | null} engine Null for a page that is clustered once and not stored.
   * @param {Reading} reading
   * @param {{unsure: boolean, arrivals: Arrivals, onChange: () => void}} context `unsure` means that the
   *   results may be those of the search before, so they are not stored yet.
   */
  constructor(engine, reading, { unsure, arrivals, onChange }) {
    this.engine = engine;
    this.unsure = unsure;
    this.#search = { query: reading.query, scope: reading.scope, page: reading.page ?? 1 };
    this.#arrivals = arrivals;
    this.#onChange = onChange;
    this.list = new ShownList(this.page);
    this.memory = new Memory(engine && keyOf(engine, reading), reading.query);
    this.session = new Session(this.pages, this.#daemon(), () => {
      if (this.session.isClosed) this.deeper?.interrupt();
      this.marks.checkLastOpened();
      onChange();
    });
    this.marks = new Marks(this, onChange);
    this.deeper = engine && new DeeperReading(this, engine, onChange);
    if (reading.results.length > 0) this.see(reading);
    else if (engine) this.seeNoResults(reading);
    else this.#pageStatus = "unreadable";
  }

  get query() {
    return this.#search.query;
  }

  /** The page that the document was showing when the visit began. */
  get page() {
    return this.#search.page;
  }

  get answer() {
    return this.session.answer;
  }

  /** @returns {SidebarState["status"]} */
  get status() {
    if (this.session.state === "forgotten") return "forgotten";
    return this.answer ? "ready" : this.#pageStatus;
  }

  /**
   * @param {Engine} engine
   * @param {Reading} reading
   */
  isOf(engine, reading) {
    return this.engine !== null && keyOf(engine, reading) === keyOf(this.engine, this.#search);
  }

  /** Updates the list from the document, and posts each page that changed. @param {Reading} reading */
  see(reading) {
    const shownPages = this.list.update(reading);
    const [firstResults] = shownPages.values();
    let rank = this.#firstRank(this.list.firstPage, firstResults.length);
    for (const [number, results] of shownPages) {
      if (this.pages.set(number, results, rank)) this.session.send();
      rank += results.length;
    }
    this.deeper?.route.learn(this.list.lastPage, reading);
    this.#onChange();
  }

  /** @param {Reading} reading */
  seeNoResults({ kind }) {
    if (kind === "blocked") this.deeper?.challenged();
    if (this.list.results.length > 0) return;
    if (kind === "empty" || kind === "blocked") {
      this.#pageStatus = kind;
      this.#onChange();
    } else {
      this.#unreadableTimer ||= setTimeout(() => {
        if (this.#pageStatus === "working") this.#pageStatus = "unreadable";
        this.#onChange();
      }, RENDER_TIMEOUT_MS);
    }
  }

  /**
   * Adds a page that "Look deeper" has fetched.
   * @param {number} page
   * @param {PageResult[]} results
   */
  addPage(page, results) {
    this.pages.set(page, results, this.#firstRank(page, results.length));
  }

  /**
   * The request body with which the daemon records a result of this search as opened or starred.
   * @param {ChosenResult} result
   * @returns {Choice}
   */
  choiceOf({ title, snippet, url, link, site }) {
    const { query, scope } = this.#search;
    const result = { title, snippet, url, link, site };
    return { engine: this.engine?.id ?? "", query, scope, search: this.answer?.search, result };
  }

  /** Catches up with what the user has done elsewhere: forgetting, opening or starring. */
  async check() {
    await this.session.check();
    await this.marks.update();
  }

  /** Ends `unsure`: the user has acted on these results, so they belong to this search and are stored. */
  async confirm() {
    if (!this.unsure) return;
    this.unsure = false;
    await this.session.refresh();
  }

  /**
   * Resets the sidebar's view when the same query is submitted again. On an engine that navigates in place,
   * the submit event may be the only sign of that.
   * @param {SubmitEvent} event
   */
  noteSubmission({ target: form }) {
    if (!this.engine || !(form instanceof HTMLFormElement)) return;
    const names = this.engine.query.map((name) => `[name="${name}"]`);
    // A pager's form holds the query too, but in a hidden field.
    const box = form.querySelector(`:is(${names}):not([type=hidden])`);
    const typed = box && "value" in box ? String(box.value) : "";
    if (keyOf(this.engine, { ...this.#search, query: typed }) !== keyOf(this.engine, this.#search)) return;
    this.memory.keep({ place: undefined, lastOpened: undefined });
    this.number = ++visits;
    this.#onChange();
  }

  /** The browser has brought the document back from its back/forward cache. */
  async restore() {
    if (!this.unsure && !this.session.isClosed) {
      const before = JSON.stringify(this.memory.kept.place);
      await this.memory.arrive("history");
      this.deeper?.arrived();
      if (JSON.stringify(this.memory.kept.place) !== before) this.number = ++visits;
    }
    this.marks.resendOpened().then(() => this.session.refresh());
  }

  /**
   * @param {number} page
   * @param {number} length
   */
  #firstRank(page, length) {
    return firstRankOf(this.engine?.paging ?? {}, new URLSearchParams(location.search), page, length);
  }

  /** @returns {import("./session.js").Daemon} */
  #daemon() {
    return {
      arrive: () => this.#arrive(),
      post: (page) => this.#post(page),
      wasForgotten: (search, saved) => ask("wasForgotten", { search, saved }),
      forget: (search) => ask("forget", { search }),
      forgetAll: () => ask("forgetAll"),
    };
  }

  /** Reads the tab's memory of this search, once. It holds the granularity to post with. */
  async #arrive() {
    const { engine, memory } = this;
    if (!engine || this.unsure) return undefined;
    if (memory.isUnread) {
      await memory.arrive(this.#arrivals.take(engine.paging, this.page));
      this.deeper?.arrived();
    }
    return memory.returnedTo;
  }

  /** @param {number} page */
  async #post(page) {
    const { engine, memory } = this;
    const { query, scope } = this.#search;
    const isStored = engine && !this.unsure;
    const settings = { granularity: memory.kept.granularity ?? 0 };
    if (!isStored) return ask("cluster", { query, settings, results: this.pages.results });
    return ask("postPage", {
      key: keyOf(engine, this.#search),
      query,
      settings,
      results: this.pages.get(page),
      engine: engine.id,
      page,
      scope,
    });
  }
}

/**
 * Equal for all pages of one search.
 * @param {Engine} engine
 * @param {{query: string, scope: string}} search
 */
function keyOf(engine, { query, scope }) {
  return [engine.id, scope, query.trim().toLowerCase().replace(/\s+/g, " ")].join("\n");
}
