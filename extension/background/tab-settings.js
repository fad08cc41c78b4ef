/** Settings as a tab sees them. What is changed in a private window stays in memory. */

import { PAGES_A_DAY, readSettings, toggled, whileLocked, withTwin, writeSettings } from "../settings.js";
import { tellEveryTab } from "./tabs.js";

/** @import {SettingChange, TabSettings} from "../messages.js" */
/** @import {Settings} from "../settings.js" */

const REST_MS = 24 * 60 * 60 * 1000;

/** The session's storage outlives a sleeping background, and is never on disk. */
async function privateChanges() {
  return /** @type {Partial<Settings>} */ ((await chrome.storage.session.get("private")).private ?? {});
}

export function dropPrivateSettings() {
  return whileLocked(() => chrome.storage.session.remove("private"));
}

/**
 * @param {chrome.tabs.Tab} tab
 * @returns {Promise<TabSettings>}
 */
export async function readTabSettings(tab) {
  const settings = { ...(await readSettings()), ...(tab.incognito && (await privateChanges())) };
  const hosts = settings.addedHosts.flatMap(withTwin);
  const allowed = await Promise.all(hosts.map((host) => chrome.permissions.contains({ origins: [host] })));
  return { ...settings, addedHosts: hosts.filter((_, at) => allowed[at]), private: tab.incognito };
}

/**
 * @param {SettingChange} change
 * @param {chrome.tabs.Tab} tab
 */
export function changeTabSetting(change, tab) {
  return whileLocked(async () => {
    await write(applied(change, await readTabSettings(tab)), tab);
    return readTabSettings(tab);
  });
}

/**
 * @param {string} engine
 * @param {chrome.tabs.Tab} tab
 */
export function spendPage(engine, tab) {
  return whileLocked(async () => {
    const { spent } = await readTabSettings(tab);
    const day = new Date().toDateString();
    const pages = spent.day === day ? spent.pages : {};
    const count = (pages[engine] ?? 0) + 1;
    if (count <= PAGES_A_DAY) await write({ spent: { day, pages: { ...pages, [engine]: count } } }, tab);
    return count <= PAGES_A_DAY;
  });
}

/**
 * @param {Partial<Settings>} changes
 * @param {chrome.tabs.Tab} tab
 */
async function write(changes, tab) {
  if (!tab.incognito) return writeSettings(changes);
  await chrome.storage.session.set({ private: { ...(await privateChanges()), ...changes } });
  tellEveryTab({ type: "settingsChanged" });
}

/**
 * @param {SettingChange} change
 * @param {Settings} settings
 * @returns {Partial<Settings>}
 */
function applied(change, { hiddenSites, restingUntil }) {
  if ("site" in change) return { hiddenSites: toggled(hiddenSites, change.site, change.hidden) };
  if (!("challengedBy" in change)) return change;
  return { restingUntil: { ...restingUntil, [change.challengedBy]: Date.now() + REST_MS } };
}
