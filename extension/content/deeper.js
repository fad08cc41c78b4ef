/** "Look deeper": reads a search's further pages, one at a time and at a person's pace. */

import { ask } from "../messages.js";
import { LONGEST_REST_MS } from "./changes.js";
import { Pager } from "./paging.js";
import { notAmong } from "./results.js";
import { Route } from "./route.js";
import { addressOfSearch } from "./search.js";
import { until } from "./waiting.js";
import { automaticStep, goalOf, hasReached, isAutomatic } from "./when-deeper.js";

/** @import {Deeper, Ending} from "../messages.js" */
/** @import {Engine} from "../reader/index.js" */
/** @import {Settings} from "../settings.js" */
/** @import {Outcome} from "./paging.js" */
/** @import {Visit} from "./visit.js" */
/** @import {RunKind} from "./when-deeper.js" */

const PAGES_PER_RUN = 15;
const REPEATS_IN_A_ROW = 2;
const PAUSE_MS = { least: 1000, most: 1500 };
const PAGE_TIMEOUT_MS = 20_000;
const BUTTON_RETURN_MS = LONGEST_REST_MS + 500;
/** @type {Ending[]} Endings that mean that the engine suspects a bot. */
const CHALLENGES = ["challenge", "sentAway"];

export class DeeperReading {
  /** @type {{kind: RunKind, goal: number, control: AbortController} | null} */
  #run = null;
  /** @type {Outcome | null} How the last run ended. */
  #outcome = null;
  #lastRequest = Number.NEGATIVE_INFINITY;
  #hasReportedChallenge = false;
  #isResumeDue = false;
  #engine;
  #pager;
  #visit;
  #onChange;

  /**
   * @param {Visit} visit
   * @param {Engine} engine
   * @param {() => void} onChange
   */
  constructor(visit, engine, onChange) {
    this.route = new Route(engine.paging);
    this.#pager = new Pager(engine);
    this.#engine = engine;
    this.#visit = visit;
    this.#onChange = onChange;
  }

  /**
   * What the sidebar shows.
   * @param {Settings} settings
   * @returns {Deeper}
   */
  describe(settings) {
    const choice = settings.deeper;
    const possible = this.#isPossible;
    return {
      possible,
      running: this.#run !== null,
      goal: this.#run?.goal ?? goalOf("asked", this.#count),
      ending: this.#outcome?.ending ?? null,
      link: this.#outcome?.link ?? null,
      resting: isAutomatic(choice) && this.#isResting(settings),
      asks: choice === "unasked" && possible,
    };
  }

  /** The user has come to this search. A run that leaving it interrupted goes on once there is an answer. */
  arrived() {
    this.#isResumeDue = true;
  }

  /** Resumes, starts or stops reading, as the user has chosen. @param {Settings} settings */
  automate(settings) {
    const { answer, memory, session, unsure } = this.#visit;
    if (this.#isResumeDue && session.state === "answered") this.#resume(settings);
    const step = automaticStep({
      choice: settings.deeper,
      resting: this.#isResting(settings),
      running: this.#run?.kind ?? null,
      possible: this.#isPossible,
      unsure,
      failing: session.problem !== null,
      needsMore: memory.needsMore,
      readBefore: memory.kept.readDeeper === answer?.search,
      pages: answer?.pages?.length ?? 0,
      results: this.#count,
    });
    if (step === "start") this.start("automatic");
    if (step === "stop") this.interrupt();
  }

  /** @param {RunKind} kind */
  async start(kind, goal = goalOf(kind, this.#count)) {
    if (this.#run || !this.#isPossible) return;
    const run = { kind, goal, control: new AbortController() };
    this.#run = run;
    this.#outcome = null;
    if (kind === "asked") this.#visit.memory.keep({ readingTo: goal });
    // The page itself was the last request, and a person would read it first.
    if (kind === "automatic") this.#lastRequest = performance.now();
    this.#onChange();
    const outcome = await this.#readUpTo(run.goal, kind, run.control.signal).catch(
      () => /** @type {const} */ ({ ending: "error" }),
    );
    if (this.#run !== run) return;
    if (CHALLENGES.includes(outcome.ending)) this.#reportChallenge();
    this.#end(outcome);
  }

  stop() {
    this.#end({ ending: "stopped" });
  }

  /** Ends a run that may go on later, as when the user leaves the page. */
  interrupt() {
    this.#end(null);
  }

  /** The page itself shows a challenge. */
  challenged() {
    if (!this.#hasReportedChallenge) this.#reportChallenge();
    this.#end({ ending: "challenge" });
  }

  /** @param {Settings} settings */
  #resume(settings) {
    this.#isResumeDue = false;
    const { memory } = this.#visit;
    const goal = memory.kept.readingTo;
    if (!goal || this.#run?.kind === "asked") return;
    this.interrupt();
    // After a challenge, only a new press may send the engine a request.
    if (this.#isPossible && !hasReached(goal, this.#count) && !this.#isResting(settings)) {
      this.#lastRequest = performance.now();
      this.start("asked", goal);
    } else {
      this.#outcome = { ending: "stopped" };
      memory.keep({ readingTo: null });
    }
  }

  #reportChallenge() {
    this.#hasReportedChallenge = true;
    ask("changeSetting", { challengedBy: this.#engine.id, time: Date.now() });
  }

  /** @param {Outcome | null} outcome */
  #end(outcome) {
    if (!this.#run) return;
    this.#run.control.abort();
    this.#run = null;
    this.#outcome = outcome;
    this.route.repeated.clear();
    if (outcome) this.#visit.memory.keep({ readDeeper: this.#visit.answer?.search, readingTo: null });
    this.#onChange();
  }

  /** @param {Settings} settings */
  #isResting({ restingUntil }) {
    return (restingUntil[this.#engine.id] ?? 0) > Date.now();
  }

  get #count() {
    return this.#visit.answer?.results.length ?? 0;
  }

  get #nextStep() {
    return this.route.step(this.#visit.answer?.pages ?? []);
  }

  get #isPossible() {
    const { answer, list, session } = this.#visit;
    return answer !== null && !session.isClosed && (this.#nextStep ?? list.button) !== null;
  }

  /**
   * @param {number} goal
   * @param {RunKind} kind
   * @param {AbortSignal} signal
   * @returns {Promise<Outcome>}
   */
  async #readUpTo(goal, kind, signal) {
    const visit = this.#visit;
    await visit.confirm();
    // Stored pages may have to be read again on the way to new ones.
    const mostPages = PAGES_PER_RUN + (visit.answer?.pages?.length ?? 0);
    let repeats = 0;
    for (let read = 0; read < mostPages; read++) {
      await this.#pause(kind, signal);
      const isWithinLimit = kind === "asked" || (await ask("spendPage", { engine: this.#engine.id }));
      if (!isWithinLimit) return { ending: "limit" };

      const failure = await this.#readOne(signal);
      repeats = failure?.ending === "repeated" ? repeats + 1 : 0;
      if (failure && (repeats === 0 || repeats === REPEATS_IN_A_ROW)) return failure;

      await visit.session.send();
      if (visit.session.state === "failed") return { ending: "stopped" };
      if (!this.#isPossible) return { ending: this.route.repeated.size > 0 ? "repeated" : "lastPage" };
      if (hasReached(goal, this.#count)) break;
    }
    return { ending: "enough" };
  }

  /**
   * Waits between requests. Automatic reading also waits until its tab is in view.
   * @param {RunKind} kind
   * @param {AbortSignal} signal
   */
  #pause(kind, signal) {
    const due = this.#lastRequest + PAUSE_MS.least + Math.random() * (PAUSE_MS.most - PAUSE_MS.least);
    return until(() => performance.now() >= due && (kind === "asked" || !document.hidden), signal);
  }

  /**
   * @param {AbortSignal} runSignal
   * @returns {Promise<Outcome | null>} Null if the page was read.
   */
  async #readOne(runSignal) {
    runSignal.throwIfAborted();
    const signal = AbortSignal.any([runSignal, AbortSignal.timeout(PAGE_TIMEOUT_MS)]);
    const step = this.#nextStep;
    try {
      return await (step ? this.#fetchPage(step, signal) : this.#pressMore(signal));
    } finally {
      this.#lastRequest = performance.now();
    }
  }

  /**
   * @param {import("./route.js").Step} step
   * @param {AbortSignal} signal
   * @returns {Promise<Outcome | null>}
   */
  async #fetchPage({ page, request }, signal) {
    const visit = this.#visit;
    const reading = await this.#pager.read(request, signal);
    signal.throwIfAborted();
    if ("ending" in reading) {
      if (reading.link || !CHALLENGES.includes(reading.ending)) return reading;
      // A POSTed page has no address to link to, but the engine shows its bot check on the first page too.
      return { ...reading, link: addressOfSearch(this.#engine, visit.query) };
    }
    if (reading.results.length === 0) {
      this.route.endsAt(page - 1);
      return null;
    }
    // A stored page is fetched again only for its pager, so its known results do not count as a repeat.
    const stored = visit.answer?.pages?.includes(page) ? [] : (visit.answer?.results ?? []);
    const isRepeat = notAmong(reading.results, [...visit.pages.results, ...stored]).length === 0;
    this.route.learn(page, reading, isRepeat);
    if (isRepeat) return { ending: "repeated" };
    if (!reading.next) this.route.endsAt(page);
    visit.addPage(page, reading.results);
    return null;
  }

  /**
   * The page loads the results itself, and the visit takes them in as it would after the user's own click.
   * @param {AbortSignal} signal
   * @returns {Promise<Outcome | null>}
   */
  async #pressMore(signal) {
    const { list, pages } = this.#visit;
    if (!list.button) return null;
    const known = pages.results;
    await list.pressMore(signal);
    // The button may come back a little after its results. A timer measures that wait better than the
    // clock does: when the page stalls, our timer still fires after the page's own.
    let isLate = false;
    setTimeout(() => {
      isLate = true;
    }, BUTTON_RETURN_MS);
    await until(() => list.button !== null || isLate, signal);
    return notAmong(list.results, known).length > 0 ? null : { ending: "repeated" };
  }
}
