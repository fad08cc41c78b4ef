/** Messages to content scripts. */

/** @import {PageMessage} from "../messages.js" */

const DELIVERY_MS = 500;

/**
 * Returns whether a content script received it. Most tabs have none.
 * @param {{id?: number} | undefined} tab
 * @param {PageMessage} message
 */
export async function tellTab(tab, message) {
  if (tab?.id === undefined) return false;
  return chrome.tabs.sendMessage(tab.id, message, { frameId: 0 }).then(
    () => true,
    () => false,
  );
}

/** @param {PageMessage} message */
export async function tellEveryTab(message) {
  const tabs = await chrome.tabs.query({});
  const delivered = Promise.all(tabs.map((tab) => tellTab(tab, message)));
  // A tab that the browser has frozen never replies.
  await Promise.race([delivered, new Promise((resolve) => setTimeout(resolve, DELIVERY_MS))]);
}
