/** The stored searches: finding, opening and forgetting them, and how long they are kept. */

import { ask, oneAtATime } from "./daemon.js";
import { callout, confirmed, showProblem } from "./dialogs.js";
import { matchItem } from "./matches.js";
import { recalled, remember } from "./memory.js";
import {
  button,
  byId,
  counted,
  h,
  iconButton,
  Lists,
  marked,
  render,
  retentionSelect,
  t,
  withValue,
} from "./shared.js";

/** @import {Bench} from "./bench.js" */
/** @import {Match} from "./matches.js" */

/**
 * @typedef {object} Stored
 * @property {string} search
 * @property {string} query
 * @property {string} engine
 * @property {string} time
 * @property {number} results
 * @property {Match[]} [matches]
 */

const PAGE = 50;
const FIRST_MATCHES = 3;
// Searches come and go in other tabs, by command and by age.
const REFRESH_MS = 4000;

export class StoredSearches {
  /** @type {string} */
  #question = recalled("question") ?? "";
  /** @type {Stored[]} */
  #found = [];
  #wanted = PAGE;
  /** @type {number[]} Forgotten rows leave gaps here, so that no other bin slides under the pointer. */
  #gaps = [];
  #matches = new Lists(() => this.draw());
  /** @type {number | null} */
  #days = null;

  /** @param {Bench} bench */
  constructor(bench) {
    this.bench = bench;
    const whenSeen = () => document.hidden || this.refresh();
    document.addEventListener("visibilitychange", whenSeen);
    setInterval(whenSeen, REFRESH_MS);
  }

  refresh = oneAtATime(async (overtaken) => {
    try {
      const [{ searches, warning }, days] = await Promise.all([this.#find(), retention()]);
      if (overtaken()) return;
      this.#days = days;
      this.#found = searches;
      this.#tell(warning, () => ask("DELETE", "/v1/damage").then(this.refresh, showProblem));
      this.draw();
      await this.bench.isStillStored(searches.map(({ search }) => search));
    } catch (error) {
      this.#tell(error);
    }
  });

  draw() {
    const searchBox = h("input", {
      type: "search",
      dir: "auto",
      autocomplete: "off",
      placeholder: t("workbenchFind"),
      "aria-label": t("workbenchFind"),
      defaultValue: this.#question,
      oninput: withValue((question) => {
        remember("question", question);
        this.#question = question;
        this.#wanted = PAGE;
        this.#gaps = [];
        this.#matches.clear();
        this.refresh();
      }),
    });
    const emptiness = this.#question.trim()
      ? "workbenchNoMatch"
      : this.#days === 0
        ? "workbenchNoneKept"
        : "workbenchNoneYet";
    const items = this.#found.map((stored) => this.#item(stored));
    for (const gap of this.#gaps)
      items.splice(gap, 0, h("li", { class: "gap hint" }, t("workbenchForgotten")));
    /** @param {PointerEvent} event */
    const onpointerleave = ({ pointerType }) => {
      if (pointerType !== "touch") this.#gaps = [];
      this.draw();
    };
    const older = () => {
      this.#wanted += PAGE;
      this.refresh();
    };
    render(
      byId("history"),
      h("h2", {}, t("workbenchHistory")),
      searchBox,
      h(
        "p",
        { class: "hint", role: "status" },
        items.length ? items.length > 1 && t("workbenchTickHint") : t(emptiness),
      ),
      h(
        "div",
        { class: "stored", onpointerleave },
        h("ul", {}, items),
        this.#found.length >= this.#wanted && button(t("workbenchMore"), older),
      ),
      h(
        "div",
        { class: "keeping" },
        this.#days !== null && retentionSelect(this.#days, (days) => this.#keep(days).catch(showProblem)),
        button(t("forgetAll"), () => this.#forgetAll().catch(showProblem)),
      ),
    );
  }

  /** @param {Stored} stored */
  #item({ search, query, engine, time, results, matches = [] }) {
    const shown = this.bench.source?.stored ?? [];
    const isShown = shown.includes(search);
    const words = this.#question.trim().split(/\s+/);
    const when = new Date(time).toLocaleDateString(undefined, { month: "short", day: "numeric" });
    const name = query || t("untitled");
    const keyed = matches.map((match, place) => ({ ...match, key: `${place}` }));
    const { shown: listed, more } = this.#matches.shortened(search, keyed, FIRST_MATCHES);
    return h(
      "li",
      { key: search, class: isShown ? "shown" : null },
      h("input", {
        type: "checkbox",
        checked: isShown,
        "aria-label": t("workbenchInclude", name),
        onchange: () => this.#open(isShown ? shown.filter((id) => id !== search) : [...shown, search]),
      }),
      h(
        "button",
        { type: "button", class: "stored-search", onclick: () => this.#open([search]) },
        h("span", { class: "label" }, marked(name, words)),
        " ",
        h("span", { class: "label hint" }, `${when} · ${engine} · ${counted("results", results)}`),
      ),
      iconButton("trash", t("workbenchForget", name), () => this.#forget(search).catch(showProblem)),
      matches.length > 0 && h("ul", { class: "matches" }, listed.map(matchItem)),
      more,
    );
  }

  /** @param {string[]} stored */
  #open(stored) {
    this.bench.openStored(stored).catch(showProblem);
  }

  /**
   * @param {unknown} trouble
   * @param {() => unknown} [dismiss]
   */
  #tell(trouble, dismiss) {
    render(byId("history-trouble"), Boolean(trouble) && callout(trouble, dismiss));
  }

  /** @returns {Promise<{searches: Stored[], warning?: string}>} */
  async #find() {
    const pages = Array.from({ length: this.#wanted / PAGE }, (_, page) => {
      const asked = { q: this.#question, limit: `${PAGE}`, ...(page && { offset: `${page * PAGE}` }) };
      return ask("GET", `/v1/searches?${new URLSearchParams(asked)}`);
    });
    const replies = await Promise.all(pages);
    return { searches: replies.flatMap(({ searches }) => searches), warning: replies[0].warning };
  }

  /** @param {string} search */
  async #forget(search) {
    await ask("DELETE", `/v1/searches/${encodeURIComponent(search)}`);
    const place = this.#found.findIndex((stored) => stored.search === search);
    if (place >= 0) {
      const row = this.#gaps.reduce((row, gap) => (gap <= row ? row + 1 : row), place);
      this.#gaps = [...this.#gaps, row].sort((a, b) => a - b);
      this.#found.splice(place, 1);
      this.draw();
    }
    await this.refresh();
  }

  async #forgetAll() {
    if (!(await confirmed(t("forgetAllConfirm"), t("forgetAll")))) return;
    await ask("DELETE", "/v1/searches");
    await this.refresh();
  }

  /** @param {number} days */
  async #keep(days) {
    // What this page shows may have been changed elsewhere.
    const shorter = days < (await retention());
    const question = days ? counted("workbenchShorten", days) : t("workbenchKeepNothing");
    if (!shorter || (await confirmed(question, t("workbenchForgetThem")))) {
      await ask("PUT", "/v1/settings", { retention_days: days });
    }
    await this.refresh();
  }
}

/** @returns {Promise<number>} */
async function retention() {
  return (await ask("GET", "/v1/settings")).retention_days;
}
