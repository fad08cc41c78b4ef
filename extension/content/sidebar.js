/**
 * Shows a visit: positions the sidebar's frame and sends it its state, and updates the overlay on the results
 * and the toolbar button. The frame's content is rendered by `sidebar/index.js`.
 */

import { ask, FEWEST_CLUSTERS } from "../messages.js";
import { SiteRules } from "../view/sites.js";
import { hostOf } from "../view/web-address.js";
import { Looks } from "./looks.js";
import { levelOf } from "./measuring.js";
import { Placement, reveal } from "./placement.js";
import { identity } from "./results.js";
import { themeAround } from "./theme.js";
import { toTell } from "./told-once.js";

/** @import {Requests, SidebarState, TabSettings} from "../messages.js" */
/** @import {Paint} from "../view/paint.js" */
/** @import {Frame} from "./frame.js" */
/** @import {Box} from "./placement.js" */
/** @import {Visit} from "./visit.js" */

const MAX_Z_INDEX = 2 ** 31 - 1;

export class Sidebar {
  #frame;
  #settings;
  #placement = new Placement();
  #looks = new Looks(
    () => this.draw(),
    (id) => this.#askMoreLike(id),
  );
  /** @type {WeakMap<TabSettings, SiteRules>} A long list is indexed once, and not at each drawing. */
  #siteRules = new WeakMap();
  /** @type {string | null} The result whose "More like this" was pressed, until the frame shows it. */
  #moreLike = null;
  /** @type {Visit | null} */
  #visit = null;
  /** @type {"closed" | "slim" | "panelIfFree"} Its shape, unless the user has opened the panel. */
  #mode = "slim";
  /** @type {Box | null} */
  #box = null;
  /** @type {Requests["setToolbar"][0]["state"] | null} */
  #toolbar = "off";

  /**
   * @param {Frame} frame
   * @param {() => TabSettings} settings
   */
  constructor(frame, settings) {
    this.#frame = frame;
    this.#settings = settings;
  }

  get isPanel() {
    return this.#visit !== null && this.#box?.shape === "panel";
  }

  get toolbarWarns() {
    return this.#toolbar === "noDaemon";
  }

  /** @param {Visit | null} visit */
  show(visit) {
    if (visit !== this.#visit) {
      this.#visit = visit;
      this.#mode = this.#settings().closed ? "closed" : "slim";
      this.#looks.clear();
      this.#moreLike = null;
    }
    this.draw();
  }

  draw() {
    // When the extension is updated or removed, Chromium leaves its old scripts running, without the extension API.
    if (!chrome.runtime?.id) {
      this.#frame.remove();
      this.#placement.restore();
      return;
    }
    this.#drawToolbar();
    if (this.#visit) {
      this.#drawVisit(this.#visit);
    } else {
      this.#frame.hide();
      this.#placement.restore();
    }
  }

  /** Draws the panel that the user has just opened, and scrolls it into view. */
  open() {
    this.#mode = "slim";
    this.draw();
    if (this.#box) reveal(this.#box);
  }

  close() {
    this.#mode = "closed";
    this.draw();
  }

  /** @param {Paint} paint How the sidebar's view wants the page's results to look. */
  paint(paint) {
    if (!this.#visit) return;
    this.#looks.paint(this.#visit, paint);
    this.#drawOverlay(this.#visit);
  }

  moreLikeShown() {
    this.#moreLike = null;
  }

  /** The browser resets the toolbar button when it brings a page back from its cache. */
  forgetToolbar() {
    this.#toolbar = null;
  }

  /** @param {string} id */
  #askMoreLike(id) {
    this.#moreLike = id;
    this.#visit?.memory.keep({ panelOpen: true });
    this.open();
  }

  #sites() {
    const settings = this.#settings();
    const rules = this.#siteRules.get(settings) ?? new SiteRules(settings);
    this.#siteRules.set(settings, rules);
    return rules;
  }

  #drawToolbar() {
    const problem = this.#visit?.session.problem;
    const isWorking = !problem || problem.kind === "refused";
    const state = !this.#visit ? "off" : isWorking ? "working" : "noDaemon";
    if (state !== this.#toolbar) ask("setToolbar", { state });
    this.#toolbar = state;
  }

  /** @param {Visit} visit */
  #drawVisit(visit) {
    const { answer, engine, list, memory, session } = visit;
    const settings = this.#settings();
    const deeper = visit.deeper?.describe(settings) ?? null;
    const theme = themeOf(visit);
    const elements = list.results.map(({ element }) => element);

    // Folding moves the results, so it comes before they are measured. The panel may then move them again.
    this.#frame.overlay.fold(this.#looksOf(visit));
    this.#box = this.#placement.place(elements, this.#wantedShape(visit), theme.direction === "rtl");
    const notice = answer?.model_notice;
    const remembered = visit.marks.current;
    const recalledHosts = remembered.recalled.map((page) => ({ host: hostOf(page) }));
    /** @type {SidebarState} */
    const state = {
      visit: visit.number,
      revision: session.revision,
      status: visit.status,
      answer,
      problem: session.problem,
      engine: engine && { id: engine.id, name: engine.name },
      modelNotice: notice && toTell(visit, settings).includes(notice.cause) ? notice : null,
      remembered,
      starCount: visit.marks.starCount,
      private: settings.private,
      deeper,
      granularity: memory.kept.granularity ?? 0,
      place: answer ? memory.kept.place : undefined,
      lastOpened: indexOf(visit, memory.kept.lastOpened),
      moreLike: indexOf(visit, this.#moreLike),
      ...this.#sites().listsFor([...(answer?.results ?? []), ...recalledHosts]),
      shape: this.#box.shape,
      theme,
    };
    // On any other site, what floats above the list is more often a banner than a control.
    const level = engine && elements.length > 0 ? levelOf(elements[0]) : MAX_Z_INDEX;
    this.#frame.show(state, this.#box, level);
    this.#drawOverlay(visit);
  }

  /**
   * A panel that has opened by itself stays open for the rest of the visit.
   * @param {Visit} visit
   */
  #wantedShape(visit) {
    const { answer, engine, memory, session } = visit;
    if (this.#mode === "closed" && engine) return "slim";
    if (memory.kept.panelOpen || !engine) return "panel";
    const hasGroups = (answer?.clusters.length ?? 0) >= FEWEST_CLUSTERS;
    const hasNews = toTell(visit, this.#settings()).length > 0;
    if (hasGroups || hasNews || session.problem) this.#mode = "panelIfFree";
    return this.#mode === "panelIfFree" ? "panelIfFree" : "slim";
  }

  /** @param {Visit} visit */
  #drawOverlay(visit) {
    this.#frame.overlay.draw(this.#looksOf(visit), themeOf(visit));
  }

  /** @param {Visit} visit */
  #looksOf(visit) {
    return this.#looks.of(visit, {
      sites: visit.engine && this.#sites(),
      coloured: this.#mode !== "closed" || this.isPanel,
      // A slim tab cannot say why results are dimmed.
      mayDim: this.isPanel,
    });
  }
}

/**
 * A result's index in the answer, or null.
 * @param {Visit} visit
 * @param {string | null | undefined} id Its identity.
 */
function indexOf({ answer }, id) {
  const index = answer?.results.findIndex((result) => identity(result) === id) ?? -1;
  return index < 0 ? null : index;
}

/** @param {Visit} visit */
function themeOf({ list }) {
  const first = list.results.find(({ element }) => element.isConnected);
  return themeAround(first?.element ?? document.body ?? document.documentElement);
}
