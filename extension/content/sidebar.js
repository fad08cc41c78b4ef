/** The sidebar as this page has it: turns a visit into the frame's state, and actions into changes. */

import { ask } from "../messages.js";
import { Looks } from "./looks.js";
import { Placement, reveal } from "./placement.js";
import { addressOfSearch } from "./search.js";
import { themeAround } from "./theme.js";

/** @import {Deeper, Problem, Requests, SettingChange, SidebarAction, TabSettings} from "../messages.js" */
/** @import {Frame} from "./frame.js" */
/** @import {Box} from "./placement.js" */
/** @import {Visit} from "./visit.js" */

const FEWEST_CLUSTERS = 2;

export class Sidebar {
  #frame;
  #placement = new Placement();
  #looks = new Looks(() => this.draw());
  /** @type {Visit | null} */
  #visit = null;
  /** @type {"closed" | "slim" | "panelIfFree"} What it wants to be unless the user opens it. */
  #wish = "slim";
  /** @type {Box | null} */
  #box = null;
  /** @type {Requests["setToolbar"][0]["state"] | null} */
  #toolbar = "off";
  #onDismiss;

  /**
   * @param {Frame} frame
   * @param {TabSettings} settings
   * @param {() => void} onDismiss Ends a visit that is no search.
   */
  constructor(frame, settings, onDismiss) {
    this.#frame = frame;
    this.settings = settings;
    this.#onDismiss = onDismiss;
  }

  /** @param {Visit | null} visit */
  follow(visit) {
    if (visit !== this.#visit) {
      this.#visit = visit;
      this.#wish = this.settings.closed ? "closed" : "slim";
      this.#looks.clear();
    }
    this.draw();
  }

  /** The browser resets the toolbar when it brings a page back from its cache. */
  restored() {
    this.#toolbar = null;
    this.draw();
  }

  draw() {
    const visit = this.#visit;
    const problem = visit && problemIn(visit);
    const toolbar = !visit ? "off" : problem && problem.kind !== "refused" ? "noDaemon" : "working";
    if (toolbar !== this.#toolbar) ask("setToolbar", { state: toolbar });
    this.#toolbar = toolbar;
    if (visit) {
      this.#show(visit, problem);
    } else {
      this.#frame.hide();
      this.#placement.restore();
    }
  }

  remove() {
    this.#frame.remove();
    this.#placement.restore();
  }

  /** A button that warns leads to the advice, and so never closes the panel. */
  toggle() {
    const closes = this.#box?.shape === "panel" && this.#toolbar !== "noDaemon";
    this.act({ type: closes ? "close" : "open" });
    if (!closes) this.#frame.focus();
  }

  /** @param {SidebarAction} action */
  act(action) {
    const visit = this.#visit;
    if (!visit) return;
    const { engine } = visit;
    switch (action.type) {
      case "open":
        if (engine) this.#change({ closed: false });
        this.#open(visit);
        break;
      case "close":
        this.#wish = "closed";
        visit.keep({ opened: false });
        if (engine) this.#change({ closed: true });
        else this.#onDismiss();
        break;
      case "lookDeeper":
        visit.deeper?.start("asked");
        this.#open(visit);
        break;
      case "stop":
        visit.deeper?.stop();
        break;
      case "setDeeper":
        this.#change({ deeper: action.when });
        break;
      case "setSiteHidden":
        this.#change({ site: action.site, hidden: action.hidden });
        break;
      case "setGranularity":
        visit.keep({ granularity: action.granularity });
        visit.refresh();
        break;
      case "retry":
        visit.retry();
        break;
      case "check":
        visit.check();
        return;
      case "keep":
        if (visit.answer) visit.keep({ place: action.place });
        return;
      case "paint":
        this.#looks.paint(visit, action.paint);
        this.#drawOverlay(visit);
        return;
      case "searchFor":
        if (engine) location.assign(addressOfSearch(engine, action.query));
        break;
      case "forget":
      case "forgetAll":
        visit.forget(action.type === "forget" ? "one" : "all");
        break;
      case "openOptions":
      case "openWorkbench":
        visit.report(ask(action.type));
        break;
    }
    this.draw();
  }

  /** @param {Visit} visit */
  #open(visit) {
    this.#wish = "slim";
    visit.keep({ opened: true });
    this.draw();
    if (this.#box) reveal(this.#box);
  }

  /** @param {SettingChange} change */
  async #change(change) {
    this.settings = await ask("changeSetting", change);
    this.draw();
  }

  /**
   * Starts or ends automatic reading, as the user has chosen.
   * @param {Visit} visit
   * @returns {Deeper | null}
   */
  #steer({ engine, deeper, answer, unhelped, unsure }) {
    if (!engine || !deeper) return null;
    const when = this.settings.automaticEngines.includes(engine.id) ? "always" : this.settings.deeper;
    const automatic = when === "always" || when === "needed";
    const resting = automatic && (this.settings.restingUntil[engine.id] ?? 0) > Date.now();
    // A search with further pages stored has been read before.
    const isDue = unhelped || deeper.running || (when === "always" && answer?.pages?.length === 1);
    deeper.automate(automatic && isDue && !resting && !unsure);
    const { possible, running, goal, outcome } = deeper;
    const { ending = null, link = null } = outcome ?? {};
    return { possible, running, goal, ending, link, resting, asks: when === "unasked" && possible };
  }

  /**
   * @param {Visit} visit
   * @param {Problem | null} problem
   */
  #show(visit, problem) {
    const { answer, engine, kept } = visit;
    const { hiddenSites } = this.settings;
    const deeper = this.#steer(visit);
    const hasNews = problem || deeper?.asks || (answer?.clusters.length ?? 0) >= FEWEST_CLUSTERS;
    if (this.#wish === "slim" && hasNews) this.#wish = "panelIfFree";
    const wish = this.#wish === "closed" ? "slim" : kept.opened || !engine ? "panel" : this.#wish;

    // Folding moves the results, so it comes before they are measured. The panel may then move them again.
    const theme = this.#drawOverlay(visit);
    const elements = visit.onPage.map(({ element }) => element);
    this.#box = this.#placement.place(elements, wish, theme.direction === "rtl");
    const state = {
      visit: visit.number,
      revision: visit.revision,
      status: visit.status,
      answer,
      problem,
      engine: engine && { id: engine.id, name: engine.name },
      private: this.settings.private,
      deeper,
      granularity: kept.granularity ?? 0,
      place: kept.place,
      hiddenSites,
      shape: this.#box.shape,
      theme,
    };
    this.#frame.show(state, this.#box);
    this.#frame.overlay.follow();
  }

  /** Returns the page's theme. @param {Visit} visit */
  #drawOverlay(visit) {
    const first = visit.onPage.find(({ element }) => element.isConnected);
    const theme = themeAround(first?.element ?? document.body ?? document.documentElement);
    const hiddenSites = visit.engine ? this.settings.hiddenSites : [];
    this.#frame.overlay.draw(this.#looks.of(visit, hiddenSites, this.#wish !== "closed"), theme);
    return theme;
  }
}

/**
 * @param {Visit} visit
 * @returns {Problem | null}
 */
function problemIn({ problem, slow }) {
  return problem ?? (slow ? { kind: "slow", detail: "" } : null);
}
