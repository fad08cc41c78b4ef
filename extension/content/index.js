/**
 * The content script's start. Set-up joins this module with its imports: each file costs a trip through the
 * browser, and Chromium allows no import from a file whose address is hidden from sites.
 */

import { ask, unpacked } from "../messages.js";
import { Frame } from "./frame.js";
import { Page } from "./page.js";

const started = start();

chrome.runtime.onMessage.addListener((message) => {
  started.then((page) => page.hear(message));
});

async function start() {
  // Chromium loads a search ahead while it is being typed. It counts only once the user goes there.
  if ("prerendering" in document && document.prerendering) {
    await new Promise((resolve) => document.addEventListener("prerenderingchange", resolve));
  }
  const frame = new Frame();
  if (location.search) frame.attach();
  const [settings, engines] = await Promise.all([ask("readSettings"), ask("enginesHere").then(unpacked)]);
  return new Page(frame, settings, engines);
}
