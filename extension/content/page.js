/** Ties the page's events to the search that it shows, and that to the sidebar. */

import { ask } from "../messages.js";
import { findEngine, readAnyPage, readPage } from "../reader/index.js";
import { watchPage } from "./changes.js";
import { engineHere } from "./search.js";
import { Sidebar } from "./sidebar.js";
import { Tracker } from "./tracker.js";
import { watchForSigns } from "./unhelped.js";

/** @import {Engine} from "../engines/index.js" */
/** @import {PageMessage, TabSettings} from "../messages.js" */
/** @import {Frame} from "./frame.js" */

/**
 * Returns the listener for the background's messages.
 * @param {Frame} frame
 * @param {TabSettings} settings
 * @param {Engine[]} engines
 */
export function servePage(frame, settings, engines) {
  const sidebar = new Sidebar(frame, settings, () => tracker.leave());
  const tracker = new Tracker(drawSoon, look);
  const resultOpened = watchForSigns(() => tracker.visit, drawSoon);
  let drawIsDue = false;
  let address = withoutFragment();

  function drawSoon() {
    if (!drawIsDue) queueMicrotask(draw);
    drawIsDue = true;
  }

  function draw() {
    drawIsDue = false;
    // When the extension is updated or removed, Chromium leaves its old scripts running, cut off.
    if (chrome.runtime?.id) sidebar.follow(tracker.visit);
    else sidebar.remove();
  }

  function readSearch() {
    const url = new URL(location.href);
    const engine = engineHere(engines, url, sidebar.settings.addedHosts);
    return engine && { engine, reading: readPage(engine, document, url) };
  }

  function look() {
    const search = readSearch();
    if (search) tracker.see(search.engine, search.reading);
    else if (tracker.visit?.engine || address !== withoutFragment()) tracker.leave();
    address = withoutFragment();
    drawSoon();
  }

  function onToolbar() {
    const search = tracker.visit ? null : readSearch();
    if (tracker.visit) sidebar.toggle();
    else if (search) tracker.begin(search.engine, search.reading);
    else tracker.begin(null, readOnce());
  }

  function readOnce() {
    const url = new URL(location.href);
    const engine = findEngine(engines, url, document);
    return engine ? readPage(engine, document, url) : readAnyPage(document, url);
  }

  /** The user may be back from mending the daemon, or from forgetting this search. */
  function onReturn() {
    if (document.hidden) return;
    if (tracker.visit?.problem) tracker.visit.refresh();
    else tracker.visit?.check();
  }

  // The daemon gets ready while the page is still loading.
  if (engineHere(engines, new URL(location.href), settings.addedHosts)) ask("wake").catch(() => {});
  else frame.remove();
  watchPage(look);

  new ResizeObserver(draw).observe(document.documentElement);
  addEventListener("resize", draw);
  addEventListener("load", draw);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);

  addEventListener("pagehide", () => tracker.visit?.deeper?.interrupt());
  addEventListener("pageshow", async ({ persisted }) => {
    if (!persisted) return;
    sidebar.settings = await ask("readSettings");
    // Its host may have been removed meanwhile.
    look();
    await tracker.visit?.arrive(true);
    sidebar.restored();
    tracker.visit?.refresh();
  });
  addEventListener("focus", () => tracker.visit?.check());
  document.addEventListener("visibilitychange", () => {
    onReturn();
    draw();
  });

  /** @param {PageMessage} message */
  return async (message) => {
    if (message.type === "act") {
      if (message.ticket !== frame.ticket) return;
      if (message.action.type === "ready") frame.loaded(message.frameId);
      if (message.action.type === "resultOpened") resultOpened();
      sidebar.act(message.action);
    } else if (message.type === "settingsChanged") {
      sidebar.settings = await ask("readSettings");
      if (document.readyState !== "loading") look();
    } else if (message.type === "toolbar") {
      onToolbar();
    } else {
      sidebar.act({ type: message.type });
    }
  };
}

function withoutFragment() {
  return location.href.split("#")[0];
}
