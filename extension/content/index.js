/**
 * The content script's entry point. A search passes through these files, in this order:
 *
 *     page.js      has `reader/` parse the document after each change, which gives a `Reading`
 *     tracker.js   decides whether that reading continues the current search or starts another
 *     visit.js     holds the state of one search in this document: a `Visit`
 *     session.js   posts its pages to the daemon, through `background/requests.js`, and holds the answer
 *     sidebar.js   builds a `SidebarState` from the visit, and chooses the frame's position
 *     frame.js     sends that state, through the background, to `sidebar/index.js`, which renders it
 *
 * The user's actions come back the same way, and `actions.js` handles them. `messages.js` lists every message.
 *
 * Set-up bundles this module with its imports, in place of `load.js`: each file would cost a request to the
 * browser, and Chromium allows no import from a file with a dynamic URL.
 */

import { ask, unpacked } from "../messages.js";
import { Frame } from "./frame.js";
import { Page } from "./page.js";
import { offerReload } from "./upgraded.js";

const frame = new Frame();
const started = start();

chrome.runtime.onMessage.addListener((message) => {
  // This must not wait for the start, which may fail when the background is of an older version.
  if (message.type === "upgraded") offerReload(frame, message);
  else started.then((page) => page.handleMessage(message));
});

async function start() {
  // Chromium prerenders a search while it is being typed. Nothing is read until the user navigates to it.
  if ("prerendering" in document && document.prerendering) {
    await new Promise((resolve) => document.addEventListener("prerenderingchange", resolve));
  }
  if (location.search) frame.attachAfterBody();
  const [settings, engines] = await Promise.all([ask("readSettings"), ask("enginesHere").then(unpacked)]);
  return new Page(frame, settings, engines);
}
