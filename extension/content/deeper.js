/** "Look deeper": reads a search's further pages, one at a time and at a person's pace. */

import { ask } from "../messages.js";
import { LONGEST_REST_MS } from "./changes.js";
import { Pager } from "./paging.js";
import { notAmong } from "./results.js";
import { Route } from "./route.js";
import { addressOfSearch } from "./search.js";
import { until } from "./waiting.js";

/** @import {Ending} from "../messages.js" */
/** @import {Engine} from "../reader/index.js" */
/** @import {Failure} from "./paging.js" */
/** @import {Visit} from "./visit.js" */

const RESULTS_A_RUN = { asked: 100, automatic: 50 };
// One more page is not worth asking for the last few.
const NEAR_ENOUGH = 5;
const PAGES_A_RUN = 15;
const REPEATS_IN_A_ROW = 2;
const PAUSE_MS = { least: 1000, most: 1500 };
const PATIENCE_MS = 20_000;
const BUTTON_RETURN_MS = LONGEST_REST_MS + 500;
/** @type {Ending[]} */
const REBUFFS = ["challenge", "sentAway"];

export class DeeperReading {
  goal = RESULTS_A_RUN.asked;
  /** @type {Failure | null} How the last run ended. */
  outcome = null;

  /** @type {{how: keyof typeof RESULTS_A_RUN, control: AbortController} | null} */
  #run = null;
  #lastRequest = Number.NEGATIVE_INFINITY;
  #rested = false;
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

  get running() {
    return this.#run !== null;
  }

  get possible() {
    return this.#visit.status === "ready" && (this.#step ?? this.#button) !== null;
  }

  /**
   * Reads by itself while it may. That happens once for a search in a tab, and not when enough is stored.
   * @param {boolean} may
   */
  automate(may) {
    if (!may && this.#run?.how === "automatic") this.interrupt();
    const { kept, answer, problem } = this.#visit;
    const isNeeded =
      kept.readDeeper !== answer?.search && this.#count + NEAR_ENOUGH < RESULTS_A_RUN.automatic;
    if (may && isNeeded && !problem) this.start("automatic");
  }

  /** @param {keyof typeof RESULTS_A_RUN} how */
  async start(how) {
    if (this.running || !this.possible) return;
    const run = { how, control: new AbortController() };
    this.#run = run;
    this.outcome = null;
    const stride = RESULTS_A_RUN[how];
    this.goal = (Math.floor((this.#count + NEAR_ENOUGH) / stride) + 1) * stride;
    // The page itself was the last request, and a person would read it first.
    if (how === "automatic") this.#lastRequest = performance.now();
    this.#onChange();
    const outcome = await this.#read(how, run.control.signal).catch(
      () => /** @type {const} */ ({ ending: "error" }),
    );
    if (this.#run !== run) return;
    if (REBUFFS.includes(outcome.ending)) this.#rest();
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
    if (!this.#rested) this.#rest();
    this.#end({ ending: "challenge" });
  }

  #rest() {
    this.#rested = true;
    ask("changeSetting", { challengedBy: this.#engine.id });
  }

  /** @param {Failure | null} outcome */
  #end(outcome) {
    if (!this.#run) return;
    this.#run.control.abort();
    this.#run = null;
    this.outcome = outcome;
    this.route.passedOver.clear();
    this.#visit.expectsMore = false;
    if (outcome) this.#visit.keep({ readDeeper: this.#visit.answer?.search });
    this.#onChange();
  }

  get #count() {
    return this.#visit.answer?.results.length ?? 0;
  }

  get #step() {
    return this.route.step(this.#visit.answer?.pages ?? []);
  }

  get #button() {
    const { next } = this.#visit;
    return next?.kind === "button" && next.element.isConnected ? next.element : null;
  }

  /**
   * @param {keyof typeof RESULTS_A_RUN} how
   * @param {AbortSignal} signal
   * @returns {Promise<Failure>}
   */
  async #read(how, signal) {
    const visit = this.#visit;
    let repeats = 0;
    await visit.confirm();
    for (let left = PAGES_A_RUN + (visit.answer?.pages?.length ?? 0); left > 0; left--) {
      const due = this.#lastRequest + PAUSE_MS.least + Math.random() * (PAUSE_MS.most - PAUSE_MS.least);
      await until(() => performance.now() >= due && (how === "asked" || !document.hidden), signal);
      if (how === "automatic" && !(await ask("spendPage", { engine: this.#engine.id })))
        return { ending: "limit" };
      const failure = await this.#readOne(
        AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]),
      ).finally(() => {
        this.#lastRequest = performance.now();
      });
      repeats = failure?.ending === "repeated" ? repeats + 1 : 0;
      if (failure && (repeats === 0 || repeats === REPEATS_IN_A_ROW)) return failure;
      await visit.send();
      if (visit.problem) return { ending: "stopped" };
      if (!this.possible) return { ending: this.route.passedOver.size > 0 ? "repeated" : "lastPage" };
      if (this.#count + NEAR_ENOUGH >= this.goal) break;
    }
    return { ending: "enough" };
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<Failure | null>}
   */
  async #readOne(signal) {
    signal.throwIfAborted();
    const visit = this.#visit;
    const step = this.#step;
    if (!step) return this.#press(signal);
    const { page, way } = step;
    const reading = await this.#pager.read(way, signal);
    signal.throwIfAborted();
    if ("ending" in reading) {
      // A posted page has no address, but an engine that wants a check asks for it on the first page too.
      const isCheck = REBUFFS.includes(reading.ending);
      return {
        ...reading,
        link: reading.link ?? (isCheck ? addressOfSearch(this.#engine, visit.query) : undefined),
      };
    }
    if (reading.results.length === 0) {
      this.route.endsAt(page - 1);
      return null;
    }
    // A stored page is read again only on the way to later ones, and is no repeat of itself.
    const stored = visit.answer?.pages?.includes(page) ? [] : (visit.answer?.results ?? []);
    const isRepeat = notAmong(reading.results, [...visit.results, ...stored]).length === 0;
    this.route.learn(page, reading, isRepeat);
    if (isRepeat) return { ending: "repeated" };
    if (!reading.next) this.route.endsAt(page);
    visit.add(page, reading.results);
    return null;
  }

  /**
   * The page loads the results itself, and the visit takes them in as it would after the user's own click.
   * @param {AbortSignal} signal
   * @returns {Promise<Failure | null>}
   */
  async #press(signal) {
    const visit = this.#visit;
    const button = this.#button;
    if (!button) return null;
    const before = visit.results.length;
    visit.expectsMore = true;
    button.click();
    await until(() => !visit.expectsMore, signal);
    // The button may come back a little after its results. Unlike the clock, a timer waits its turn behind
    // the page's own when the page stalls.
    let late = false;
    setTimeout(() => {
      late = true;
    }, BUTTON_RETURN_MS);
    await until(() => this.#button !== null || late, signal);
    return visit.results.length > before ? null : { ending: "repeated" };
  }
}
