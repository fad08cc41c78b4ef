/**
 * The content script's start. Set-up bundles this module with its imports: each file costs a request to the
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
  else started.then((page) => page.hear(message));
});

async function start() {
  // Chromium loads a search ahead while it is being typed. It counts only once the user goes there.
  if ("prerendering" in document && document.prerendering) {
    await new Promise((resolve) => document.addEventListener("prerenderingchange", resolve));
  }
  if (location.search) frame.attach();
  const [settings, engines] = await Promise.all([ask("readSettings"), ask("enginesHere").then(unpacked)]);
  return new Page(frame, settings, engines);
}
