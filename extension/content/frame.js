/**
 * All that is added to the page: the sidebar's frame and what is drawn over results. Both are in a closed
 * shadow root, so the page sees one empty element, and never the ticket: the secret that the frame
 * includes in its messages.
 */

import { ask } from "../messages.js";
import { OVERLAY_STYLE, Overlay, pixels } from "./overlay.js";

/** @import {SidebarState} from "../messages.js" */
/** @import {Box} from "./placement.js" */

// An important rule of a shadow root outweighs any of the page's, so the page cannot restyle the host.
const STYLE = `
  :host { all: initial !important; position: absolute !important; top: 0 !important; left: 0 !important; }
  :host::before, :host::after { content: none !important; }
  .track { position: fixed; pointer-events: none; }
  iframe { position: sticky; display: block; width: 100%; border: 0; pointer-events: auto; }
  @media print { :host { display: none !important; } }
`;
// A download, or a navigation that the user stops, leaves the page where it is and fires no event.
const REATTACH_MS = 10_000;
const SIGNS_OF_STAYING = ["pageshow", "pointerdown", "keydown", "wheel"];

export class Frame {
  // `randomUUID` is missing on plain http pages.
  ticket = crypto.getRandomValues(new BigUint64Array(2)).join("-");
  overlay = new Overlay();
  #host = document.createElement("div");
  #root = this.#host.attachShadow({ mode: "closed" });
  #track = document.createElement("div");
  #iframe = document.createElement("iframe");
  /** @type {number | null} */
  #frameId = null;
  #lastShown = "";
  /** @type {Element | null} */
  #focusedBefore = null;
  #bodyObserver = new MutationObserver(() => this.attachAfterBody());

  constructor() {
    const style = document.createElement("style");
    style.textContent = STYLE + OVERLAY_STYLE;
    this.#iframe.title = chrome.i18n.getMessage("extensionName");
    this.#iframe.allow = "clipboard-write";
    this.#iframe.src = `${chrome.runtime.getURL("sidebar/index.html")}#${this.ticket}`;
    this.#track.className = "track";
    this.#track.append(this.#iframe);
    this.hide();
    this.#root.append(style, this.overlay.element, this.#track);
    // Chromium only. Firefox's back/forward cache accepts the frame, but may reject a `beforeunload` listener.
    if (this.#iframe.src.startsWith("chrome-extension:"))
      addEventListener("beforeunload", () => this.#detachWhileLeaving());
  }

  /** Loads the sidebar, still hidden. A page that replaces its whole content may have removed it. */
  attach() {
    if (this.#host.isConnected) return;
    this.#frameId = null;
    document.documentElement.append(this.#host);
  }

  /** Ahead of the body, the sidebar would come first in the tab order, and lie under the page. */
  attachAfterBody() {
    this.#bodyObserver.disconnect();
    if (document.body) this.attach();
    else this.#bodyObserver.observe(document.documentElement, { childList: true });
  }

  get isInUse() {
    return this.#host.isConnected && !this.#track.hidden;
  }

  /** Hides the sidebar for good. Its frame goes on running, since it may be what reloads the extension. */
  retire() {
    this.#track.hidden = true;
    this.overlay.element.hidden = true;
  }

  remove() {
    this.#bodyObserver.disconnect();
    this.#host.remove();
    this.overlay.clear();
  }

  /** @param {number} frameId */
  loaded(frameId) {
    this.#frameId = frameId;
    this.#lastShown = "";
  }

  /**
   * @param {SidebarState} state
   * @param {Box} box
   * @param {number} zIndex
   */
  show(state, box, zIndex) {
    this.attach();
    const origin = box.fixed ? { left: 0, top: 0 } : this.#host.getBoundingClientRect();
    const { travel = 0, stopsAt = 0 } = box;
    Object.assign(this.#track.style, {
      visibility: "visible",
      zIndex,
      position: box.fixed ? "fixed" : "absolute",
      ...pixels(box.left - origin.left, box.top - origin.top, box.width, box.height + travel),
    });
    Object.assign(this.#iframe.style, {
      top: `${stopsAt}px`,
      height: `${box.height}px`,
      colorScheme: state.theme.scheme,
    });
    // An unchanged state is not sent. `revision` stands for the large answer, and only a new frame uses `place`.
    const summary = JSON.stringify({ ...state, answer: null, place: null });
    if (this.#frameId === null || summary === this.#lastShown) return;
    this.#lastShown = summary;
    ask("show", { frameId: this.#frameId, state });
  }

  hide() {
    this.#track.style.visibility = "hidden";
    this.overlay.clear();
  }

  get hasFocus() {
    return this.#root.activeElement === this.#iframe;
  }

  focus() {
    if (document.activeElement !== this.#host) this.#focusedBefore = document.activeElement;
    this.#iframe.focus({ preventScroll: true });
  }

  /** Gives the focus back to where it was in the page. */
  returnFocus() {
    if (!this.hasFocus) return;
    this.#iframe.blur();
    if (this.#focusedBefore instanceof HTMLElement) this.#focusedBefore.focus({ preventScroll: true });
  }

  /** An extension's frame keeps a page out of Chromium's back/forward cache, and `pagehide` is too late. */
  #detachWhileLeaving() {
    if (!this.#iframe.isConnected) return;
    this.#iframe.remove();
    this.#frameId = null;
    const listeners = new AbortController();
    const reattach = () => {
      listeners.abort();
      clearTimeout(timer);
      if (chrome.runtime?.id) this.#track.append(this.#iframe);
    };
    const timer = setTimeout(reattach, REATTACH_MS);
    for (const sign of SIGNS_OF_STAYING) {
      addEventListener(sign, reattach, { capture: true, passive: true, signal: listeners.signal });
    }
  }
}
