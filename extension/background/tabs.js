/** Messages to content scripts. */

/** @import {PageMessage} from "../messages.js" */

/**
 * Most tabs have no content script to hear it.
 * @param {{id?: number} | undefined} tab
 * @param {PageMessage} message
 */
export async function tellTab(tab, message) {
  if (tab?.id !== undefined) await chrome.tabs.sendMessage(tab.id, message, { frameId: 0 }).catch(() => {});
}

/** @param {PageMessage} message */
export async function tellEveryTab(message) {
  for (const tab of await chrome.tabs.query({})) tellTab(tab, message);
}
