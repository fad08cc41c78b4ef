/** Recording that a stored search's result was opened or starred, and marking such results in the view. */

import { ask } from "./daemon.js";
import { showProblem } from "./dialogs.js";
import { hrefOf, marksByRow } from "./shared.js";

/** @import {Answer, AnswerView} from "./shared.js" */
/** @typedef {Pick<Answer["results"][number], "title" | "snippet" | "url" | "link" | "site">} Page */
/** @typedef {{search: string | null, engine?: string, query: string}} Origin The search that listed a result. */

const MIDDLE_BUTTON = 1;

/**
 * The body of a request that records a click or a star.
 * @param {Page} page
 * @param {Origin} origin
 */
export function choiceOf(page, { search, engine, query }) {
  return { search, engine, query, private: false, result: pageFields(page) };
}

/**
 * @param {MouseEvent} click On the page's link.
 * @param {Page} page
 * @param {Origin} origin
 */
export function noteOpened(click, page, origin) {
  if (click.button <= MIDDLE_BUTTON) ask("POST", "/v1/opened", choiceOf(page, origin)).catch(showProblem);
}

/** Only one stored search records anything: a file is never stored, and merged searches have no one query. */
export class ViewMarks {
  /** @type {Answer | null} */
  #answer = null;
  /** @type {Origin | null} */
  #origin = null;

  /** @param {AnswerView} view */
  constructor(view) {
    this.view = view;
    /** @param {MouseEvent} click */
    const onClick = (click) => {
      const href = click.target instanceof Element && click.target.closest("a")?.getAttribute("href");
      const result = href && this.#answer?.results.find((each) => hrefOf(each) === href);
      if (result && this.#origin) noteOpened(click, result, this.#origin);
    };
    view.root.addEventListener("click", onClick);
    view.root.addEventListener("auxclick", onClick);
  }

  clear() {
    this.#answer = this.#origin = null;
    this.view.marks = new Map();
    this.view.actions.setStarred = undefined;
  }

  /**
   * @param {Answer} answer
   * @param {string[]} stored The ids of the searches that it answers.
   */
  showFor(answer, stored) {
    this.#answer = answer;
    this.#origin = stored.length === 1 ? { search: stored[0], query: answer.query } : null;
    this.refresh();
  }

  async refresh() {
    const [answer, origin] = [this.#answer, this.#origin];
    if (!answer) return;
    const asked = { private: false, results: answer.results.map(pageFields) };
    // The answer is of use without marks, and the page's polling reports a daemon in trouble.
    const reply = await ask("POST", "/v1/marks", asked).catch(() => null);
    if (!reply || answer !== this.#answer) return;
    this.view.marks = marksByRow(answer, reply.marks);
    this.view.actions.setStarred =
      origin && reply.can_star ? (result, star) => this.#toggleStar(result, star, origin) : undefined;
    this.view.draw();
  }

  /**
   * @param {Page} page
   * @param {string | null} star
   * @param {Origin} origin
   */
  #toggleStar(page, star, origin) {
    const change = star
      ? ask("DELETE", `/v1/stars/${star}`)
      : ask("POST", "/v1/stars", choiceOf(page, origin));
    change.then(() => this.refresh(), showProblem);
  }
}

/** @param {Page} page */
function pageFields({ title, snippet, url, link, site }) {
  return { title, snippet, url, link, site };
}
