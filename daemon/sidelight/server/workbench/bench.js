/** The search on show: its settings, and its answer in the view and the charts. */

import { ask, exists, oneAtATime } from "./daemon.js";
import { callout, clearProblem } from "./dialogs.js";
import { exportButtons } from "./exports.js";
import { recalled, remember } from "./memory.js";
import { isAdvanced, refusal, settingsControls } from "./settings.js";
import { AnswerView, byId, counted, h, render, select, t, withValue } from "./shared.js";
import { sample } from "./sources.js";
import { treemap } from "./treemap.js";

/** @import {Answer, Group, Place} from "./shared.js" */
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

export class Bench {
  /** @type {Source | null} */
  source = null;
  /** @type {Changes} */
  #changes = { position: 0, settings: {} };
  /** @type {Answer | null} Only while it answers the present settings. */
  #answer = null;
  #startsAdvanced = false;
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

  /** @param {() => void} onOpen */
  constructor(onOpen) {
    this.onOpen = onOpen;
    new ResizeObserver(() => this.#view.draw()).observe(byId("heading"));
  }

  /** Opens what was open before a reload, or else the sample. */
  async resume() {
    const source = recalled("source");
    if (source) return this.open(source, recalled("changes"), recalled("place"));
    const first = await sample();
    if (!this.source) this.open(first);
  }

  /**
   * @param {Source} source
   * @param {Changes | null} [changes]
   * @param {Place | null} [place]
   */
  open(source, changes = null, place = null) {
    if (source !== this.source) remember("source", source);
    remember("place", place);
    this.source = source;
    this.#changes = changes ?? { position: 0, settings: {} };
    this.#startsAdvanced = isAdvanced(this.#settings);
    this.#view.granularity = this.#settings.granularity ?? 0;
    this.#view.clear(place);
    for (const id of ["heading", "refusal", "charts"]) render(byId(id));
    clearProblem();
    byId("bench").hidden = false;
    this.onOpen();
    this.#ask();
  }

  /** @param {string[]} stored With none, the sample is opened. */
  async openStored(stored) {
    this.open(stored.length ? { name: counted("workbenchStored", stored.length), stored } : await sample());
  }

  /**
   * Lets go of stored searches that were forgotten elsewhere, and tells whether all are still there.
   * @param {string[]} known Those that need no asking.
   */
  async isStillStored(known = []) {
    const { source } = this;
    const stored = source?.stored ?? [];
    const there = await Promise.all(stored.map((id) => known.includes(id) || exists(id)));
    if (there.every(Boolean)) return true;
    if (source === this.source) await this.openStored(stored.filter((_, place) => there[place]));
    return false;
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
    this.#ask();
  }

  #ask() {
    remember("changes", this.#changes);
    this.#answer = null;
    byId("bench").ariaBusy = "true";
    this.#drawHeading();
    this.#cluster();
  }

  #cluster = oneAtATime(async (overtaken) => {
    const [stored, settings] = [this.source?.stored, this.#settings];
    try {
      if (refusal(settings)) throw refusal(settings);
      const answer = await (stored
        ? ask("POST", "/v1/searches/cluster", { searches: stored, settings })
        : ask("POST", "/v1/cluster", { ...this.#search, settings }));
      if (overtaken()) return;
      render(byId("refusal"));
      this.#answer = answer;
      this.#view.show(answer);
    } catch (error) {
      await this.isStillStored().catch(() => {});
      if (overtaken()) return;
      // The style sheet hides the earlier answer for as long as this stands.
      render(byId("refusal"), callout(error));
    }
    byId("bench").ariaBusy = "false";
    this.#drawHeading();
  });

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
      exportButtons(answer, () => this.isStillStored()),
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
