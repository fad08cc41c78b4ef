/** Drops private windows' searches and settings from memory when the last such window closes. */

import { dropPrivateSearches } from "./host.js";
import { dropPrivateSettings } from "./tab-settings.js";

export async function dropPrivateIfNoneOpen() {
  if (!(await chrome.extension.isAllowedIncognitoAccess())) return;
  if ((await chrome.windows.getAll()).some((window) => window.incognito)) return;
  await dropPrivateSettings();
  // With no host, no search has reached a daemon.
  await dropPrivateSearches().catch(() => {});
}
