/**
 * Which results of a search the user has opened or starred, and the remembered pages that fit it.
 * Only the sidebar's frame shows any of this. Nothing that the engine's page can see depends on it.
 */

import { ask } from "../messages.js";
import { identity } from "./results.js";

/** @import {ChosenResult, Remembered} from "../messages.js" */
/** @import {Answer} from "../view/answer.js" */
/** @import {Visit} from "./visit.js" */

export class Marks {
  /** @type {number | null} The stars in the whole history, once the menu has asked. */
  starCount = null;
  /** @type {{answer: Answer, remembered: Remembered} | null} Newer than what came with that answer. */
  #latest = null;
  /** @type {ChosenResult | null} An opened result whose record the background has not confirmed. */
  #unconfirmed = null;
  #requests = 0;
  #visit;
  #onChange;

  /**
   * @param {Visit} visit
   * @param {() => void} onChange
   */
  constructor(visit, onChange) {
    this.#visit = visit;
    this.#onChange = onChange;
  }

  /** @returns {Remembered} */
  get current() {
    const { answer } = this.#visit;
    const source = answer && this.#latest?.answer === answer ? this.#latest.remembered : answer;
    return {
      marks: source?.marks ?? [],
      recalled: source?.recalled ?? [],
      can_star: source?.can_star ?? false,
    };
  }

  /** The user is on the way to the page, so a failure is not shown. @param {ChosenResult} result */
  async recordOpened(result) {
    const visit = this.#visit;
    if (!visit.engine || visit.session.isClosed) return;
    this.#unconfirmed = result;
    if (visit.unsure) await visit.confirm();
    // Not queued behind other requests: this document may be gone in a moment.
    await ask("opened", visit.choiceOf(result)).catch(() => {});
    if (this.#unconfirmed === result) this.#unconfirmed = null;
    await this.update();
  }

  /** Chromium drops a message if its sender leaves before a sleeping background has woken. */
  async resendOpened() {
    if (this.#unconfirmed) await this.recordOpened(this.#unconfirmed);
  }

  /**
   * @param {ChosenResult} result
   * @param {string | null} star The id of the star that it has now.
   */
  toggleStar(result, star) {
    const visit = this.#visit;
    return visit.session.enqueue(async () => {
      if (visit.session.isClosed) return;
      await (star ? ask("unstar", { star }) : ask("star", visit.choiceOf(result)));
      await this.update();
    });
  }

  /** Reads the marks again, since another tab or Past searches may have changed them. */
  async update() {
    const { answer, query } = this.#visit;
    if (!answer?.search) return;
    const request = ++this.#requests;
    const results = answer.results.map(({ title, snippet, url, site }) => ({ title, snippet, url, site }));
    const remembered = await ask("readMarks", { query, results, language: answer.language }).catch(
      () => null,
    );
    if (!remembered || request !== this.#requests) return;
    this.#latest = { answer, remembered };
    const isForgotten = remembered.records_opened && answer === this.#visit.answer && this.#lacksLastOpened;
    if (isForgotten) this.#visit.memory.keep({ lastOpened: undefined });
    this.#onChange();
  }

  /** An answer can be older than an opening, so only fresh marks show that the opening was forgotten. */
  async checkLastOpened() {
    if (this.current.can_star && this.#lacksLastOpened) await this.update();
  }

  async countStars() {
    this.starCount = (await ask("countHistory").catch(() => null))?.stars ?? null;
    this.#onChange();
  }

  /** Whether the search is stored, but with no record of the result that the tab has as opened last. */
  get #lacksLastOpened() {
    const { answer, memory } = this.#visit;
    const { lastOpened } = memory.kept;
    if (!answer?.saved || !lastOpened || this.#unconfirmed) return false;
    const opened = this.current.marks.filter((mark) => mark.opened);
    return !opened.some(({ index }) => identity(answer.results[index]) === lastOpened);
  }
}
