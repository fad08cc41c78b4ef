/** Runs the content script on the hosts that the user has added. */

import { readSettings, withTwin } from "../settings.js";

export const CONTENT_SCRIPT = "content/load.js";

export function registerAddedHosts() {
  return navigator.locks.request("added hosts", async () => {
    const addedHosts = [...new Set((await readSettings()).addedHosts.flatMap(withTwin))];
    const [registered] = await chrome.scripting.getRegisteredContentScripts();
    if (String(registered?.matches?.toSorted() ?? []) === String(addedHosts.toSorted())) return;
    await chrome.scripting.unregisterContentScripts();
    if (addedHosts.length === 0) return;
    await chrome.scripting.registerContentScripts([
      { id: "added-hosts", js: [CONTENT_SCRIPT], matches: addedHosts, runAt: "document_start" },
    ]);
  });
}
