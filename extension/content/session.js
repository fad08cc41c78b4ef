/** One search's requests to the daemon: posts its pages, holds the latest answer, and can have it deleted. */

import { problemOf } from "../messages.js";

/** @import {HeldSearch, Problem} from "../messages.js" */
/** @import {Answer} from "../view/answer.js" */
/** @import {PageList} from "./pages.js" */

/**
 *     idle → waiting ⇄ answered
 *               ⇅
 *             failed            any of these → forgetting → forgotten
 *
 * A session that fails to forget stays in `forgetting`, with a problem. Nothing is posted from then on.
 * @typedef {"idle" | "waiting" | "answered" | "failed" | "forgetting" | "forgotten"} SessionState
 */

/**
 * The requests that a session makes.
 * @typedef {object} Daemon
 * @property {() => Promise<HeldSearch | undefined>} arrive Precedes posting. Gives the search that Back led to.
 * @property {(page: number) => Promise<Answer>} post
 * @property {(search: string, saved?: boolean) => Promise<boolean>} wasForgotten
 * @property {(search: string) => Promise<unknown>} forget
 * @property {() => Promise<unknown>} forgetAll
 */

const SLOW_MS = 8000;

export class Session {
  /** @type {SessionState} */
  state = "idle";
  /** @type {Answer | null} */
  answer = null;
  /** Counts the changes of `answer`. */
  revision = 0;
  /** @type {Problem | null} Stays until a request succeeds. */
  problem = null;

  /** @type {"one" | "all" | null} What the user has asked to forget, until it is forgotten. */
  #toForget = null;
  #queue = Promise.resolve();
  #pages;
  #daemon;
  #onChange;

  /**
   * @param {PageList} pages
   * @param {Daemon} daemon
   * @param {() => void} onChange
   */
  constructor(pages, daemon, onChange) {
    this.#pages = pages;
    this.#daemon = daemon;
    this.#onChange = onChange;
  }

  /** Whether the search is forgotten, or about to be. */
  get isClosed() {
    return this.state === "forgetting" || this.state === "forgotten";
  }

  /** Resolves when every unsent page has been posted, or a request has failed. */
  send() {
    return this.enqueue(async () => {
      if (this.isClosed || this.#pages.nextUnsent === undefined) return;
      this.state = "waiting";
      const returnedTo = await this.#daemon.arrive();
      await this.#dropIfForgotten(this.answer?.search ? this.answer : returnedTo);
      await this.#postUnsent();
      if (!this.isClosed) this.state = "answered";
    });
  }

  /** Asks for a new answer, and sends whatever failed before. */
  refresh() {
    this.#pages.markUnsent(this.#pages.numbers[0]);
    return this.send();
  }

  /** Repeats the request that failed. */
  retry() {
    return this.#toForget ? this.forget(this.#toForget) : this.refresh();
  }

  /** @param {"one" | "all"} which */
  forget(which) {
    this.#toForget = which;
    if (!this.isClosed) this.state = "forgetting";
    return this.enqueue(async () => {
      const search = this.answer?.search;
      if (which === "all") await this.#daemon.forgetAll();
      else if (search) await this.#daemon.forget(search);
      this.#becomeForgotten();
    });
  }

  /** Finds out whether the search was forgotten elsewhere. The user did not ask, so a failure is not shown. */
  check() {
    return this.#dropIfForgotten(this.answer).then(this.#onChange, () => {});
  }

  /** Shows the request's problem, if it fails. @param {Promise<unknown>} request */
  report(request) {
    return request
      .catch((error) => {
        this.problem = { ...problemOf(error), forgetting: this.#toForget !== null };
        if (this.state === "waiting") this.state = "failed";
      })
      .then(this.#onChange);
  }

  /** Runs one task at a time, so that answers cannot overtake each other. @param {() => Promise<void>} task */
  enqueue(task) {
    const run = async () => {
      const timer = setTimeout(() => {
        this.problem ??= { kind: "slow", detail: "" };
        this.#onChange();
      }, SLOW_MS);
      try {
        await untilDoneOrRestored(task());
      } finally {
        clearTimeout(timer);
        if (this.problem?.kind === "slow") this.problem = null;
      }
    };
    this.#queue = this.report(this.#queue.then(run));
    return this.#queue;
  }

  async #postUnsent() {
    const pages = this.#pages;
    const posted = new Set();
    while (!this.isClosed && pages.nextUnsent !== undefined) {
      const page = pages.nextUnsent;
      // Marked first, so that a page which changes during the request is sent again.
      pages.markSent(page);
      const answer = await this.#daemon.post(page).catch((error) => {
        pages.markUnsent(page);
        throw error;
      });
      if (this.state === "forgotten") return;
      posted.add(page);
      this.#setAnswer(answer);
      // The daemon lacks earlier pages if it has started the search anew, or restarted with nothing on disk.
      const held = answer.pages ?? pages.numbers;
      const lost = pages.numbers.filter((number) => !held.includes(number) && !posted.has(number));
      for (const number of lost) pages.markUnsent(number);
    }
  }

  /** @param {HeldSearch | null | undefined} held */
  async #dropIfForgotten(held) {
    const { search, saved } = held ?? {};
    if (search && (await this.#daemon.wasForgotten(search, saved))) this.#becomeForgotten();
  }

  #becomeForgotten() {
    this.state = "forgotten";
    this.#toForget = null;
    this.#setAnswer(null);
  }

  /** @param {Answer | null} answer */
  #setAnswer(answer) {
    this.answer = answer;
    this.revision += 1;
    this.problem = null;
  }
}

/**
 * A reply that comes while the page is in the back/forward cache is lost, and its promise never settles.
 * @param {Promise<void>} work
 */
function untilDoneOrRestored(work) {
  const { promise: restored, resolve } = Promise.withResolvers();
  const onShow = (/** @type {PageTransitionEvent} */ { persisted }) => persisted && resolve(null);
  addEventListener("pageshow", onShow);
  return Promise.race([work, restored]).finally(() => removeEventListener("pageshow", onShow));
}
