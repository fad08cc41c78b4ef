/** The background's events. A browser wakes it only for listeners that are added as it loads. */

import { onPrivateChanges } from "../setting-changes.js";
import { migrateSettings, onSettingsChanged } from "../settings.js";
import { registerAddedHosts } from "./added-hosts.js";
import { daemonAddress } from "./host.js";
import { dropPrivateIfNoneOpen } from "./private-windows.js";
import { answerRequest } from "./requests.js";
import { reloadIfKeyWasLost } from "./shortcut.js";
import { dropShown } from "./shown-searches.js";
import { forgetTab } from "./tab-memory.js";
import { dropOverruledChanges } from "./tab-settings.js";
import { tellEveryTab, tellTab } from "./tabs.js";
import { toggleSidebar } from "./toolbar.js";

chrome.runtime.onMessage.addListener((request, sender, reply) => {
  answerRequest(request, sender).then(reply);
  return true;
});

chrome.action.onClicked.addListener((tab) => toggleSidebar(tab, "toolbar"));
chrome.commands.onCommand.addListener((command, tab) => {
  if (command === "lookDeeper") tellTab(tab, { type: "lookDeeper" });
  else if (tab) toggleSidebar(tab, "sidebarKey");
});
chrome.windows.onRemoved.addListener(dropPrivateIfNoneOpen);
chrome.tabs.onCreated.addListener(({ openerTabId }) => tellTab({ id: openerTabId }, { type: "tabOpened" }));
chrome.tabs.onRemoved.addListener(forgetTab);
chrome.tabs.onRemoved.addListener(dropShown);
chrome.permissions.onRemoved.addListener(() => tellEveryTab({ type: "settingsChanged" }));

chrome.runtime.onInstalled.addListener(reloadIfKeyWasLost);
chrome.runtime.onInstalled.addListener(({ reason }) => {
  migrateSettings();
  // An update takes registered scripts away.
  registerAddedHosts();
  // The welcome page waits for this first connection. A failure is shown at the first search.
  if (reason === "install") daemonAddress().catch(() => {});
});
onSettingsChanged(async (changes) => {
  registerAddedHosts();
  await dropOverruledChanges(changes);
  tellEveryTab({ type: "settingsChanged" });
});
onPrivateChanges(() => tellEveryTab({ type: "settingsChanged" }));

// Chromium fetches the strings once for the whole process. If a sidebar frame asks first and is removed
// meanwhile, it keeps an empty table, and every later sidebar is blank. So the background asks first.
chrome.i18n.getMessage("extensionName");
