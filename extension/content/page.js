/** Connects the document's events, the search that it shows, and the sidebar. */

import { ask } from "../messages.js";
import { findEngine, readAnyPage, readPage } from "../reader/index.js";
import { act } from "./actions.js";
import { watchPage } from "./changes.js";
import { Openings } from "./opening.js";
import { engineHere } from "./search.js";
import { Sidebar } from "./sidebar.js";
import { watchForSigns } from "./signs.js";
import { markTold, resetResolved } from "./told-once.js";
import { Tracker } from "./tracker.js";

/** @import {Engine} from "../engines/index.js" */
/** @import {PageMessage, SidebarAction, TabSettings} from "../messages.js" */
/** @import {SettingChange} from "../setting-changes.js" */
/** @import {Frame} from "./frame.js" */

export class Page {
  #updateSoon = coalesced(() => this.#update());
  #tracker = new Tracker(this.#updateSoon, () => this.#read());
  #openings = new Openings(() => this.#visit, this.#updateSoon);
  #address = addressWithoutFragment();
  #frame;
  #settings;
  #engines;
  #sidebar;

  /**
   * @param {Frame} frame
   * @param {TabSettings} settings
   * @param {Engine[]} engines
   */
  constructor(frame, settings, engines) {
    this.#frame = frame;
    this.#settings = settings;
    this.#engines = engines;
    this.#sidebar = new Sidebar(frame, () => this.#settings);

    // The daemon gets ready while the page is still loading.
    if (engineHere(engines, new URL(location.href), settings.addedHosts)) ask("wake").catch(() => {});
    else frame.remove();
    watchPage(() => this.#read());
    addEventListener("submit", (event) => this.#visit?.noteSubmission(event), { capture: true });
    watchForSigns(() => this.#visit, this.#updateSoon);
    this.#watchLayout();
    this.#watchLeavingAndReturning();
  }

  /** @param {Exclude<PageMessage, {type: "upgraded"}>} message */
  async handleMessage(message) {
    switch (message.type) {
      case "act":
        if (message.ticket === this.#frame.ticket) this.#handleFrameAction(message.action, message.frameId);
        break;
      case "settingsChanged":
        this.#settings = await ask("readSettings");
        if (document.readyState !== "loading") this.#read();
        break;
      case "toolbar":
      case "sidebarKey":
        this.#toggle(message.type);
        break;
      case "tabOpened":
        this.#openings.tabOpened();
        break;
      default:
        this.#act({ type: message.type });
    }
  }

  get #visit() {
    return this.#tracker.visit;
  }

  /** After each change of state: makes the requests that are now due, and then draws. */
  #update() {
    const visit = this.#visit;
    if (!visit || !chrome.runtime?.id) return this.#sidebar.show(visit);
    visit.deeper?.automate(this.#settings);
    this.#sidebar.show(visit);
    const told = this.#sidebar.isPanel ? markTold(visit, this.#settings) : [];
    for (const change of [...told, ...resetResolved(visit, this.#settings)]) this.#changeSetting(change);
  }

  /** Reads the document, which may now show another search, more results, or none. */
  #read() {
    const search = this.#readSearch();
    const address = addressWithoutFragment();
    if (search) this.#tracker.see(search.engine, search.reading);
    else if (this.#visit?.engine || address !== this.#address) this.#tracker.leave();
    this.#address = address;
    this.#updateSoon();
  }

  #readSearch() {
    const url = new URL(location.href);
    const engine = engineHere(this.#engines, url, this.#settings.addedHosts);
    return engine && { engine, reading: readPage(engine, document, url) };
  }

  /**
   * @param {SidebarAction} action
   * @param {number} frameId
   */
  #handleFrameAction(action, frameId) {
    if (action.type === "ready") {
      this.#frame.loaded(frameId);
      this.#sidebar.draw();
    } else if (action.type === "linkPressed") {
      if (this.#visit) this.#openings.pressed(this.#visit, action.address, action.isCertain);
    } else {
      this.#act(action);
    }
  }

  /** @param {SidebarAction} action */
  #act(action) {
    if (!this.#visit) return;
    act(action, {
      visit: this.#visit,
      sidebar: this.#sidebar,
      changeSetting: (change) => this.#changeSetting(change),
      dismiss: () => this.#tracker.leave(),
    });
    // These two come with every scroll and hover in the sidebar, and change nothing else.
    if (action.type !== "keep" && action.type !== "paint") this.#updateSoon();
  }

  /** @param {SettingChange} change */
  async #changeSetting(change) {
    this.#settings = await ask("changeSetting", change);
    this.#updateSoon();
  }

  /**
   * Opens or closes the panel. The key first moves the focus into a panel that is already open.
   * @param {"toolbar" | "sidebarKey"} source
   */
  #toggle(source) {
    if (!this.#visit) return this.#beginOnRequest();
    const needsFocus = source === "sidebarKey" && !this.#frame.hasFocus;
    // While the toolbar button shows a warning, a click must show the advice, so it never closes the panel.
    const closes = this.#sidebar.isPanel && !needsFocus && !this.#sidebar.toolbarWarns;
    this.#act({ type: closes ? "close" : "open" });
    if (closes) this.#frame.returnFocus();
    else this.#frame.focus();
  }

  /** Starts a visit from the toolbar or shortcut. A page that is not a search is clustered once, unstored. */
  #beginOnRequest() {
    const search = this.#readSearch();
    if (search) return this.#tracker.begin(search.engine, search.reading);
    const url = new URL(location.href);
    const engine = findEngine(this.#engines, url, document);
    this.#tracker.begin(null, engine ? readPage(engine, document, url) : readAnyPage(document, url));
  }

  #watchLayout() {
    const draw = () => this.#sidebar.draw();
    new ResizeObserver(draw).observe(document.documentElement);
    addEventListener("resize", draw);
    addEventListener("load", draw);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  }

  #watchLeavingAndReturning() {
    addEventListener("pagehide", () => this.#visit?.deeper?.interrupt());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#restore());
    addEventListener("focus", () => this.#visit?.check());
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) return;
      // The user may be back from fixing the daemon, or from forgetting this search.
      const visit = this.#visit;
      if (visit?.session.state === "failed") visit.session.refresh();
      else visit?.check();
      this.#updateSoon();
    });
  }

  /** The document is back from the back/forward cache, where it received no messages. */
  async #restore() {
    const [settings] = await Promise.all([ask("readSettings"), this.#visit?.restore()]);
    this.#settings = settings;
    this.#sidebar.forgetToolbar();
    this.#read();
  }
}

/** Coalesces synchronous calls into one, which runs in a microtask. @param {() => void} work */
function coalesced(work) {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      work();
    });
  };
}

function addressWithoutFragment() {
  return location.href.split("#")[0];
}
