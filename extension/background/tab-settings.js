/** Settings as a tab sees and changes them. */

import { effectOf, isOverruled, updatePrivateChanges, withPrivateChanges } from "../setting-changes.js";
import { DAILY_PAGE_LIMIT, readSettings, whileLocked, withTwin, writeSettings } from "../settings.js";

/** @import {TabSettings} from "../messages.js" */
/** @import {SettingChange} from "../setting-changes.js" */

/**
 * @param {chrome.tabs.Tab} tab
 * @returns {Promise<TabSettings>}
 */
export async function readTabSettings(tab) {
  const stored = await readSettings();
  const settings = tab.incognito ? await withPrivateChanges(stored) : stored;
  const hosts = settings.addedHosts.flatMap(withTwin);
  const allowed = await Promise.all(hosts.map((host) => chrome.permissions.contains({ origins: [host] })));
  return { ...settings, addedHosts: hosts.filter((_, index) => allowed[index]), private: tab.incognito };
}

/**
 * @param {SettingChange} change
 * @param {chrome.tabs.Tab} tab
 */
export function changeTabSetting(change, tab) {
  return whileLocked(async () => {
    await apply(change, tab);
    return readTabSettings(tab);
  });
}

/**
 * Counts one automatic request. False if today's limit for the engine is reached.
 * @param {string} engine
 * @param {chrome.tabs.Tab} tab
 */
export function spendPage(engine, tab) {
  return whileLocked(async () => {
    const { spent } = await readTabSettings(tab);
    const day = new Date().toDateString();
    if (spent.day === day && spent.pages[engine] >= DAILY_PAGE_LIMIT) return false;
    await apply({ spentOn: engine, day }, tab);
    return true;
  });
}

/** The user's latest choice holds in private windows too. @param {Parameters<typeof isOverruled>[1]} stored */
export function dropOverruledChanges(stored) {
  return whileLocked(() =>
    updatePrivateChanges((all) => all.filter((change) => !isOverruled(change, stored))),
  );
}

export function dropPrivateSettings() {
  return whileLocked(() => updatePrivateChanges(() => []));
}

/**
 * @param {SettingChange} change
 * @param {chrome.tabs.Tab} tab
 */
async function apply(change, tab) {
  if (tab.incognito) await updatePrivateChanges((earlier) => [...earlier, change]);
  else await writeSettings(effectOf(change, await readSettings()));
}
