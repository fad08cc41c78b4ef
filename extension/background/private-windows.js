/** Keeps private windows apart from what is recorded. */

import { dropPrivateSearches } from "./host.js";
import { dropPrivateSettings } from "./tab-settings.js";

/**
 * Opens a tab in the window of `opener`, or in an ordinary window if that one is private.
 * @param {string} url
 * @param {chrome.tabs.Tab} opener
 */
export async function openOutsidePrivate(url, opener) {
  if (!opener.incognito) return chrome.tabs.create({ url, windowId: opener.windowId });
  const windows = await chrome.windows.getAll({ windowTypes: ["normal"] });
  const windowId = windows.find((window) => !window.incognito)?.id;
  if (windowId === undefined) return chrome.windows.create({ url, incognito: false });
  await chrome.tabs.create({ url, windowId });
  return chrome.windows.update(windowId, { focused: true });
}

/** Drops private windows' searches and settings from memory when the last such window closes. */
export async function dropPrivateIfNoneOpen() {
  if (!(await chrome.extension.isAllowedIncognitoAccess())) return;
  if ((await chrome.windows.getAll()).some((window) => window.incognito)) return;
  await dropPrivateSettings();
  // With no host, no search has reached a daemon.
  await dropPrivateSearches().catch(() => {});
}
