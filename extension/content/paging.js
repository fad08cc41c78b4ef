/** Getting one further page from an engine. */

import { readPage } from "../reader/index.js";
import { formEncoded, textOfPage } from "./encoding.js";
import { pause, until } from "./waiting.js";

/** @import {Ending} from "../messages.js" */
/** @import {Engine, Reading} from "../reader/index.js" */
/** @typedef {Exclude<Reading["next"], null | {kind: "button"}>} PageRequest A link or a form. */
/** @typedef {{ending: Ending, link?: string}} Outcome `link` is where the user can take over. */

const REFUSALS = [403, 429];
const SECOND_TRY_MS = 1000;
const SCRIPT_MS = 8000;

export class Pager {
  #needsFrame = false;
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /**
   * @param {PageRequest} pageRequest
   * @param {AbortSignal} signal
   * @returns {Promise<Reading | Outcome>}
   */
  async read(pageRequest, signal) {
    const { address, request } = requestFor(pageRequest, signal);
    const link = request.method === "POST" ? undefined : address;
    if (link && this.#needsFrame) return this.#readInFrame(link, signal);

    const reply = await load(address, request).catch(async () => {
      // A redirect to another host fails just as a broken connection does. One that is not followed tells them apart.
      await pause(SECOND_TRY_MS, signal);
      return load(address, { ...request, redirect: "manual" }).catch(() => null);
    });
    signal.throwIfAborted();
    if (!reply) return { ending: "offline" };
    const { response, text } = reply;
    if (response.type === "opaqueredirect") return { ending: "sentAway", link };
    const reading = readPage(
      this.#engine,
      new DOMParser().parseFromString(text, "text/html"),
      new URL(response.url),
    );
    if (reading.kind === "blocked" || REFUSALS.includes(response.status)) {
      return { ending: "challenge", link: response.redirected ? response.url : link };
    }
    if (!response.ok) return { ending: "error" };
    if (isAnswer(reading)) return reading;
    if (!link) return { ending: "error" };
    await pause(SECOND_TRY_MS, signal);
    return this.#readInFrame(link, signal);
  }

  /**
   * For a page that only its scripts fill in. They run as in a tab, but can neither leave it nor open another.
   * @param {string} link
   * @param {AbortSignal} signal
   * @returns {Promise<Reading | Outcome>}
   */
  async #readInFrame(link, signal) {
    const host = document.createElement("div");
    const frame = document.createElement("iframe");
    frame.setAttribute("sandbox", "allow-scripts allow-same-origin allow-forms");
    frame.style.cssText = "position: fixed; inset: 0; width: 100%; height: 100%; visibility: hidden";
    frame.inert = true;
    frame.src = link;
    frame.addEventListener("load", () => keepOutOfHistory(frame));
    host.attachShadow({ mode: "closed" }).append(frame);
    document.documentElement.append(host);
    // The first page takes over the empty frame's window, with its listeners.
    keepOutOfHistory(frame);
    const deadline = performance.now() + SCRIPT_MS;

    /** @returns {Reading | Outcome | null} */
    const outcome = () => {
      // A frame that the engine refuses, or sends to another host, has no document to read.
      const page = frame.contentDocument;
      if (page?.body && page.readyState !== "loading" && page.URL !== "about:blank") {
        const reading = readPage(this.#engine, page, new URL(page.URL));
        if (reading.kind === "blocked") return { ending: "challenge", link };
        if (isAnswer(reading)) return reading;
      }
      return page && performance.now() < deadline ? null : { ending: "needsScript", link };
    };
    const read = await until(outcome, signal).finally(() => host.remove());
    this.#needsFrame = !("ending" in read);
    return read;
  }
}

/**
 * A frame shares the tab's history, so a page that redirects itself there would leave an entry for Back to
 * stop at. Such a navigation is made again as a replacement. Until a page has loaded, the browser does that.
 * @param {HTMLIFrameElement} frame
 */
function keepOutOfHistory({ contentDocument }) {
  const view = contentDocument?.defaultView;
  view?.navigation?.addEventListener("navigate", (event) => {
    if (event.navigationType !== "push") return;
    event.preventDefault();
    const { url, sameDocument } = event.destination;
    if (sameDocument) view.history.replaceState(null, "", url);
    else if (!event.formData) view.location.replace(url);
  });
}

/** @param {Reading} reading */
function isAnswer({ kind }) {
  return kind === "results" || kind === "empty";
}

/**
 * What the page's own link or form would request, with the user's cookies. `same-origin` holds for redirects
 * too, so no ad's or result's site is ever reached.
 * @param {PageRequest} pageRequest
 * @param {AbortSignal} signal
 */
function requestFor(pageRequest, signal) {
  const url = new URL(pageRequest.url);
  /** @type {RequestInit} */
  const request = { mode: "same-origin", signal, headers: { Accept: "text/html" } };
  if (pageRequest.kind === "form" && pageRequest.method === "POST") {
    request.method = "POST";
    request.body = formEncoded(pageRequest.fields);
    request.headers = { ...request.headers, "Content-Type": "application/x-www-form-urlencoded" };
  } else if (pageRequest.kind === "form") {
    url.search = formEncoded(pageRequest.fields);
  }
  return { address: url.href, request };
}

/**
 * @param {string} address
 * @param {RequestInit} request
 */
async function load(address, request) {
  const response = await fetch(address, request);
  return { response, text: await textOfPage(response) };
}
