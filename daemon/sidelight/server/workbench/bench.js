/** The search on show: its settings, and its answer in the view and the charts. */

import { ask, revisionOf } from "./daemon.js";
import { callout, clearProblem } from "./dialogs.js";
import { exportButtons } from "./exports.js";
import { recalled, remember } from "./memory.js";
import { showModelNotice } from "./model-notice.js";
import { ViewMarks } from "./saving.js";
import { isAdvanced, refusal, settingsControls } from "./settings.js";
import { AnswerView, button, byId, counted, h, render, select, t, withValue } from "./shared.js";
import { sample } from "./sources.js";
import { treemap } from "./treemap.js";

/** @import {Answer, Group, ViewState} from "./shared.js" */
/** @import {Settings} from "./settings.js" */

/**
 * Either the ids of `stored` searches, which are clustered together, or `searches`, shown one at a time.
 * @typedef {object} Source
 * @property {string} name
 * @property {string[]} [stored]
 * @property {{query?: string, results: unknown[], settings?: Settings}[]} [searches]
 * @property {string} [note] How the file was read.
 * @property {number[]} [inferred] The searches whose query is a guess.
 */

/**
 * What the user has set, over what the source itself says. `queries` are corrections, by search.
 * @typedef {{position: number, queries?: Record<number, string>, settings: Settings}} Changes
 */

// So that typing "50" does not first ask for 5.
const TYPING_PAUSE_MS = 300;
const MAX_QUERY_LENGTH = 4000; // As in search.py.

export class Bench {
  /** @type {Source | null} */
  source = null;
  /** @type {Changes} */
  #changes = { position: 0, settings: {} };
  /** @type {Answer | null} Only while it answers the present settings. */
  #answer = null;
  #startsAdvanced = false;
  /** The revisions of the stored searches, as they were when last clustered. */
  #revisions = "";
  #clustering = new AbortController();
  #reading = new AbortController();
  #typingTimer = 0;
  #view = new AnswerView(byId("view"), "_blank", {
    setGranularity: (granularity) => this.#change({ granularity }),
    steering: {
      open: (search) => ask("POST", "/v1/steerings", search),
      ask: (steering, wish) => ask("POST", `/v1/steerings/${steering}`, wish),
    },
    // A browser may write session storage to disk, so the box's text is left out.
    keep: (place) => remember("place", { ...place, wish: undefined }),
    drawn: (clusters) => this.#drawCharts(clusters),
  });
  marks = new ViewMarks(this.#view);

  constructor() {
    new ResizeObserver(() => this.#view.draw()).observe(byId("heading"));
  }

  /** Opens what was open before a reload, or else the sample, unless something is open already. */
  async resume() {
    if (this.source) return;
    const source = recalled("source");
    if (source) return this.#show(source, recalled("changes"), recalled("place"));
    const first = await sample();
    if (!this.source) this.#show(first);
  }

  /**
   * Shows progress while a source is read. Gives null if the user cancels, or opens another meanwhile.
   * @template Value
   * @param {string} progress
   * @param {(signal: AbortSignal) => Promise<Value>} read
   */
  async awaitSource(progress, read) {
    this.#stopReading();
    this.#reading = new AbortController();
    const { signal } = this.#reading;
    const cancel = button(t("cancel"), () => this.#stopReading());
    render(byId("progress"), h("p", {}, h("progress", { "aria-label": progress }), progress, cancel));
    try {
      const value = await read(signal);
      return signal.aborted ? null : value;
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    } finally {
      if (!signal.aborted) this.#stopReading();
    }
  }

  /**
   * Opens what the user has chosen, in place of anything that is still being read.
   * @param {Source} source
   * @param {Changes | null} [changes]
   */
  open(source, changes) {
    this.#stopReading();
    clearProblem();
    this.#show(source, changes);
  }

  #stopReading() {
    this.#reading.abort();
    render(byId("progress"));
  }

  /**
   * @param {Source} source
   * @param {Changes | null} [changes]
   * @param {ViewState | null} [place]
   */
  #show(source, changes = null, place = null) {
    if (source !== this.source) remember("source", source);
    remember("place", place);
    this.source = source;
    this.#changes = changes ?? { position: 0, settings: {} };
    this.#startsAdvanced = isAdvanced(this.#settings);
    this.#view.granularity = this.#settings.granularity ?? 0;
    this.#view.clear(place);
    this.marks.clear();
    for (const id of ["heading", "refusal", "charts"]) render(byId(id));
    byId("bench").hidden = false;
    this.#ask();
  }

  /** @param {string[]} stored Ids of searches. */
  openStored(stored) {
    this.open(storedSource(stored));
  }

  /**
   * Follows the stored searches on show as pages join them, and lets go of those that were forgotten.
   * Tells whether the answer on show is still current.
   */
  async follow() {
    const { source } = this;
    if (!source?.stored) return true;
    const revisions = await Promise.all(source.stored.map(revisionOf));
    const left = source.stored.filter((_, position) => revisions[position] !== null);
    if (left.length < source.stored.length) {
      const next = left.length ? storedSource(left) : await sample();
      if (source === this.source) this.#show(next);
      return false;
    }
    const hasChanged = source === this.source && this.#answer && `${revisions}` !== this.#revisions;
    if (hasChanged) this.#ask();
    return !hasChanged;
  }

  get #search() {
    const { position, queries } = this.#changes;
    const search = this.source?.searches?.[position];
    return search && { ...search, query: queries?.[position] ?? search.query };
  }

  get #settings() {
    return { ...this.#search?.settings, ...this.#changes.settings };
  }

  /**
   * @param {Settings} settings
   * @param {string} [query]
   */
  #change(settings, query) {
    const { position, queries } = this.#changes;
    if (query !== undefined) this.#changes.queries = { ...queries, [position]: query };
    this.#changes = { ...this.#changes, settings: { ...this.#changes.settings, ...settings } };
    this.#view.closeGroups();
    const isTyped = query !== undefined || [settings.n, settings.delta, settings.k].some(Boolean);
    this.#ask(isTyped ? TYPING_PAUSE_MS : 0);
  }

  #ask(delay = 0) {
    remember("changes", this.#changes);
    this.#answer = null;
    byId("bench").ariaBusy = "true";
    this.#drawHeading();
    this.#clustering.abort();
    this.#clustering = new AbortController();
    clearTimeout(this.#typingTimer);
    const { signal } = this.#clustering;
    if (delay) this.#typingTimer = setTimeout(() => this.#cluster(signal), delay);
    else this.#cluster(signal);
  }

  /** @param {AbortSignal} signal */
  async #cluster(signal) {
    try {
      const answer = await this.#fetchAnswer(signal);
      if (signal.aborted) return;
      render(byId("refusal"));
      showModelNotice(answer.model_notice);
      this.#answer = answer;
      this.#view.show(answer);
      if (this.source?.stored) this.marks.showFor(answer, this.source.stored);
    } catch (error) {
      if (!signal.aborted) await this.follow().catch(() => {});
      if (signal.aborted) return;
      // The style sheet hides the earlier answer for as long as this stands.
      render(byId("refusal"), callout(error));
    }
    byId("bench").ariaBusy = "false";
    this.#drawHeading();
    // A page may have joined while this answer was on its way.
    if (this.#answer) this.follow().catch(() => {});
  }

  /** @param {AbortSignal} signal */
  async #fetchAnswer(signal) {
    const [stored, search, settings] = [this.source?.stored, this.#search, this.#settings];
    if (refusal(settings)) throw refusal(settings);
    if ((search?.query?.length ?? 0) > MAX_QUERY_LENGTH) throw t("workbenchTextTooLong", MAX_QUERY_LENGTH);
    if (!stored) return ask("POST", "/v1/cluster?reuse=true", { ...search, settings }, { signal });
    const revisions = await Promise.all(stored.map(revisionOf));
    signal.throwIfAborted();
    this.#revisions = `${revisions}`;
    return ask("POST", "/v1/searches/cluster", { searches: stored, settings }, { signal });
  }

  #drawHeading() {
    const { source } = this;
    if (!source) return;
    const answer = this.#answer;
    const { name, note, searches = [], inferred = [] } = source;
    const { position } = this.#changes;
    const query = this.#search?.query ?? this.#view.answer?.query;
    const busy = byId("bench").ariaBusy === "true";
    const facts = [
      query && name,
      busy ? t("status_working") : answer && counted("groups", answer.clusters.length),
      answer?.exact === false && t("workbenchInexact"),
    ];
    const choices = searches.map((search, place) => [
      `${place}`,
      `${(this.#changes.queries?.[place] ?? search.query) || place + 1} (${search.results.length})`,
    ]);
    const isGuess = inferred.includes(position);
    render(
      byId("heading"),
      h(
        "div",
        { class: "name" },
        h("h2", {}, query || name),
        h("p", { class: "hint", role: "status" }, facts.filter(Boolean).join(" · ")),
        note && h("p", { class: "hint note" }, note),
      ),
      exportButtons(answer, () => this.follow()),
      searches.length > 1 &&
        select(t("workbenchWhichSearch"), `${position}`, choices, (picked) => {
          this.open(source, { ...this.#changes, position: Number(picked) });
          byId("heading").querySelector("select")?.focus();
        }),
      this.#search && (isGuess || !searches[position].query) && this.#queryField(query ?? "", isGuess),
      h(
        "details",
        { open: this.#startsAdvanced },
        h("summary", {}, t("workbenchAdvanced")),
        settingsControls(this.#settings, answer, (settings) => this.#change(settings)),
      ),
    );
  }

  /**
   * @param {string} query
   * @param {boolean} isGuess
   */
  #queryField(query, isGuess) {
    return h(
      "label",
      { class: "field query", title: t("workbenchQueryExplained") },
      h("span", {}, t(isGuess ? "workbenchQueryGuessed" : "workbenchQuery")),
      h("input", { dir: "auto", value: query, oninput: withValue((typed) => this.#change({}, typed)) }),
    );
  }

  /** @param {Group[]} clusters */
  #drawCharts(clusters) {
    const charts = byId("charts");
    render(charts, clusters.length > 0 && treemap(this.#view, clusters, charts.clientWidth));
  }
}

/**
 * @param {string[]} stored
 * @returns {Source}
 */
function storedSource(stored) {
  return { name: counted("workbenchStored", stored.length), stored };
}
