/** Past searches: finding stored searches and the pages that were opened or starred, and forgetting them. */

import { ask } from "./daemon.js";
import { callout, confirmed, showProblem } from "./dialogs.js";
import { pageExportButtons } from "./exports.js";
import { keepingControls, starsGoToo } from "./keeping.js";
import { recalled, remember } from "./memory.js";
import { dayHeading, pageItem, searchItem } from "./past-items.js";
import { EVERYTHING, isFiltered, pathOf, questionFields } from "./past-question.js";
import { choiceOf } from "./saving.js";
import { button, byId, counted, h, Lists, Notice, render, t } from "./shared.js";

/** @import {SavedPage, StoredSearch} from "./past-items.js" */
/** @import {Question} from "./past-question.js" */
/** @typedef {{question: Question, searches: StoredSearch[], pages: SavedPage[], hasMore: boolean}} Found */

const ROWS_AT_ONCE = 50;
const MAX_ROWS_PER_REQUEST = 1000;
const FIRST_PAGES = 5;

export class PastSearches {
  /** @type {Question} */
  question = { ...EVERYTHING, ...recalled("question") };
  /** @type {Set<string>} Ids of the searches to group together. */
  ticked = new Set();
  lists = new Lists(() => this.#draw());

  #notice = new Notice(() => this.#draw());
  /** @type {Found | null} */
  #found = null;
  #wantedRows = ROWS_AT_ONCE;
  /** @type {{retention_days: number, remember_opened: boolean} | null} */
  #settings = null;
  /** @type {AbortController | null} Of the request under way. */
  #loading = null;
  #changedMeanwhile = false;
  /** @type {unknown} Why the last request failed. */
  #failure = null;
  #damage = "";

  /** @param {(searches: string[]) => void} open Shows stored searches in the workbench. */
  constructor(open) {
    this.open = open;
  }

  /** Reads the list again. A request under way is left to finish first, or a slow one never would. */
  refresh = () => {
    if (this.#loading) this.#changedMeanwhile = true;
    else this.#load(null);
  };

  /** @param {string} search */
  toggleTick(search) {
    if (!this.ticked.delete(search)) this.ticked.add(search);
    this.#draw();
  }

  /** @param {StoredSearch} stored */
  async forget({ search, query, stars }) {
    if (stars && !(await confirmed(t("pastForgetAsk", query), t("forgetThis"), starsGoToo(stars)))) return;
    this.ticked.delete(search);
    await this.#change("DELETE", `/v1/searches/${encodeURIComponent(search)}`);
  }

  /** @param {SavedPage} page */
  forgetOpened({ id }) {
    this.#change("DELETE", `/v1/opened/${id}`);
  }

  /** @param {SavedPage} page */
  async toggleStar(page) {
    const star = () => this.#change("POST", "/v1/stars", choiceOf(page, page));
    if (!page.star) await star();
    else if (await this.#change("DELETE", `/v1/stars/${page.star}`))
      this.#notice.say(t("pastUnstarred"), star);
  }

  /**
   * Tells whether it worked.
   * @param {Parameters<typeof ask>} request
   */
  async #change(...request) {
    const reply = await ask(...request).catch(showProblem);
    this.refresh();
    return Boolean(reply);
  }

  /** @param {Partial<Question>} changes */
  #ask(changes) {
    this.question = { ...this.question, ...changes };
    remember("question", this.question);
    this.#wantedRows = ROWS_AT_ONCE;
    this.lists.clear();
    this.#load(null);
  }

  #showMore() {
    this.#wantedRows += ROWS_AT_ONCE;
    this.#load(this.#loading ? null : this.#found);
  }

  /** @param {Found | null} earlier The rows to continue from. */
  async #load(earlier) {
    this.#loading?.abort();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    this.#changedMeanwhile = false;
    this.#draw();
    try {
      const [found, settings] = await Promise.all([
        this.#fetchRows(earlier, signal),
        ask("GET", "/v1/settings", undefined, { signal }).catch(() => null),
      ]);
      signal.throwIfAborted();
      [this.#found, this.#settings, this.#failure] = [found, settings, null];
    } catch (error) {
      if (signal.aborted) return;
      [this.#found, this.#failure] = [null, error];
    }
    this.#loading = null;
    this.#draw();
    if (this.#changedMeanwhile) this.refresh();
  }

  /**
   * @param {Found | null} earlier
   * @param {AbortSignal} signal
   * @returns {Promise<Found>}
   */
  async #fetchRows(earlier, signal) {
    const { question } = this;
    let { searches = [], pages = [] } = earlier ?? {};
    let hasMore = true;
    let offset = rowsIn(earlier);
    while (hasMore && offset < this.#wantedRows) {
      const limit = Math.min(this.#wantedRows - offset, MAX_ROWS_PER_REQUEST);
      const path = pathOf(question, { offset: `${offset}`, limit: `${limit}` });
      const reply = await ask("GET", path, undefined, { signal });
      searches = [...searches, ...(reply.searches ?? [])];
      pages = [...pages, ...(reply.pages ?? [])];
      hasMore = reply.searches?.length === limit || reply.pages?.length === limit;
      offset += limit;
      if (question.list === "searches") this.#damage = reply.warning ?? "";
    }
    return { question, searches, pages, hasMore };
  }

  #draw() {
    const found = this.#found;
    const dismissDamage = () => this.#change("DELETE", "/v1/damage");
    render(byId("damage"), this.#damage && callout(this.#damage, dismissDamage));
    const more = t(this.#loading && this.#wantedRows > rowsIn(found) ? "pastLooking" : "workbenchMore");
    render(
      byId("past-page"),
      h(
        "div",
        { class: "title-row" },
        h("h2", {}, t("workbenchHistory")),
        this.#settings && keepingControls(this.#settings.retention_days, this.refresh),
      ),
      questionFields(this.question, (changes) => this.#ask(changes)),
      h("div", { role: "alert" }, Boolean(this.#failure) && callout(this.#failure)),
      h(
        "div",
        { class: "found", "aria-busy": Boolean(this.#loading) },
        h("p", { class: "hint state", role: "status" }, this.#state()),
        found && (found.question.list === "searches" ? this.#everything(found) : this.#pagesOnly(found)),
        found?.hasMore && button(more, () => this.#showMore(), { look: "outlined" }),
      ),
      h("div", { class: "foot" }, this.#notice.element(), this.ticked.size > 0 && this.#groupTogether()),
    );
  }

  #state() {
    const found = this.#found;
    const isNewQuestion = found?.question !== this.question;
    if (this.#loading && isNewQuestion) return h("span", { class: "looking" }, t("pastLooking"));
    if (!found || found.searches.length + found.pages.length > 0) return "";
    if (this.#settings?.retention_days === 0) return t("workbenchNoneKept");
    if (isFiltered(found.question)) return t("pastNoMatch");
    return {
      searches: t("workbenchNoneYet"),
      opened: t(this.#settings?.remember_opened ? "pastNoneOpened" : "pastOpenedOff"),
      stars: t("pastNoneStarred"),
    }[found.question.list];
  }

  /** @param {Found} found */
  #everything({ question, searches, pages }) {
    if (!question.words.trim() && !question.site.trim()) {
      const byDay = Map.groupBy(searches, ({ time }) => dayHeading(time));
      return [...byDay].map(([day, own]) =>
        section(
          day,
          own.map((stored) => searchItem(this, stored, true)),
        ),
      );
    }
    const keyed = pages.map((page) => ({ ...page, key: page.id }));
    const { shown, more } = this.lists.shortened("pages", keyed, FIRST_PAGES);
    const pageItems = shown.map((page) => pageItem(this, page, true));
    const searchItems = searches.map((stored) => searchItem(this, stored, false));
    return [section(t("pastPages"), pageItems, more), section(t("pastSearches"), searchItems)];
  }

  /** @param {Found} found */
  #pagesOnly({ question, pages }) {
    const items = pages.map((page) => pageItem(this, page, true));
    return items.length > 0 && [pageExportButtons(question), h("ul", {}, items)];
  }

  #groupTogether() {
    const group = () => {
      this.open([...this.ticked]);
      this.ticked.clear();
    };
    return button(counted("pastGroupTogether", this.ticked.size), group, { look: "filled" });
  }
}

/**
 * How far the lists have been read. Searches and pages are paged together.
 * @param {Found | null} found
 */
function rowsIn(found) {
  return found ? Math.max(found.searches.length, found.pages.length) : 0;
}

/**
 * @param {string} heading
 * @param {ReturnType<typeof h>[]} items
 * @param {ReturnType<typeof h> | false} [more]
 */
function section(heading, items, more) {
  return items.length > 0 && h("section", { key: heading }, h("h3", {}, heading), h("ul", {}, items), more);
}
