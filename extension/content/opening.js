/** Notices that the user opens a result, on the engine's page or in the sidebar. */

import { watchLinkPresses } from "../link-presses.js";
import { ask } from "../messages.js";
import { addressOf, destinationOf } from "../reader/links.js";
import { textOf } from "../reader/text.js";
import { identity } from "./results.js";

/** @import {Visit} from "./visit.js" */

// How long after a link's context menu a new tab is taken to be that link's.
const MENU_MS = 10_000;
// Chromium suspends an idle background after 30 seconds.
const PING_MS = 15_000;

export class Openings {
  /** @type {{visit: Visit, address: string, time: number} | null} The link whose menu was opened last. */
  #menuLink = null;
  #onOpened;

  /**
   * @param {() => Visit | null} currentVisit
   * @param {() => void} onOpened
   */
  constructor(currentVisit, onOpened) {
    this.#onOpened = onOpened;
    watchLinkPresses(window, (link, isCertain) => {
      const visit = currentVisit();
      const address = visit && resultAddressOf(link, visit);
      this.#menuLink = null;
      if (address) this.pressed(visit, address, isCertain);
    });
    keepBackgroundAwake(currentVisit);
  }

  /**
   * @param {Visit} visit
   * @param {string} address The result's own address, or else the engine's redirect to it.
   * @param {boolean} isCertain False if only the link's context menu was opened.
   */
  pressed(visit, address, isCertain) {
    this.#menuLink = isCertain ? null : { visit, address, time: performance.now() };
    if (!isCertain) return;
    const known = [...visit.pages.results, ...(visit.answer?.results ?? [])];
    /** @param {{url?: string | null, link?: string | null}} page */
    const isThere = ({ url, link }) => (url ?? link) === address;
    const result = known.find(isThere);
    const chosen = result ?? visit.marks.current.recalled.find(isThere);
    if (!chosen) return;
    visit.marks.recordOpened(chosen);
    if (result) visit.memory.keep({ lastOpened: identity(result) });
    this.#onOpened();
  }

  /** The browser has opened a new tab from this one. */
  tabOpened() {
    const menuLink = this.#menuLink;
    if (menuLink && performance.now() - menuLink.time < MENU_MS) {
      this.pressed(menuLink.visit, menuLink.address, true);
    }
  }
}

/**
 * After a click, the page may unload before a suspended background wakes, so input events wake it early.
 * @param {() => Visit | null} currentVisit
 */
function keepBackgroundAwake(currentVisit) {
  let lastPing = performance.now();
  function ping() {
    if (!currentVisit()?.engine || performance.now() - lastPing < PING_MS) return;
    lastPing = performance.now();
    ask("ping").catch(() => {});
  }
  for (const type of ["pointermove", "pointerdown", "keydown"]) {
    addEventListener(type, ping, { capture: true, passive: true });
  }
}

/**
 * The address of the result that `link` opens, if it opens one. A result's card also links to other pages.
 * @param {Element} link
 * @param {Visit} visit
 */
function resultAddressOf(link, { list }) {
  const result = list.results.find(({ element }) => element.contains(link));
  const page = new URL(location.href);
  const target = addressOf(link, page);
  if (!result || !target) return undefined;
  const address = result.url ?? result.link;
  const destination = destinationOf(target, page);
  const leadsThere = (destination.url ?? destination.link) === address;
  // An engine may turn a link into an opaque redirect as it is pressed.
  const holdsTitle = result.title !== "" && textOf(link).includes(result.title);
  return leadsThere || holdsTitle ? address : undefined;
}
