/** The toolbar button: its state, and a click on it. */

import { CONTENT_SCRIPT } from "./added-hosts.js";
import { tellTab } from "./tabs.js";

const INJECTION_DELAYS_MS = [0, 50, 150, 300, 500];

const LOOKS = {
  working: { icon: "icon", title: "toolbarWorking" },
  off: { icon: "off", title: "toolbarOff" },
  noDaemon: { icon: "no-daemon", title: "toolbarNoDaemon" },
  notAllowed: { icon: "off", title: "toolbarNotAllowed" },
};

/**
 * @param {keyof typeof LOOKS} state
 * @param {chrome.tabs.Tab} tab
 */
export function setToolbar(state, { id: tabId }) {
  const { icon, title } = LOOKS[state];
  return Promise.all([
    chrome.action.setIcon({ tabId, path: { 16: `/icons/${icon}-16.png`, 32: `/icons/${icon}-32.png` } }),
    chrome.action.setTitle({ tabId, title: chrome.i18n.getMessage(title) }),
  ]);
}

/**
 * The click or key itself grants access to this one tab.
 * @param {chrome.tabs.Tab} tab
 * @param {"toolbar" | "sidebarKey"} type
 */
export async function toggleSidebar(tab, type) {
  if (tab.id === undefined) return;
  const mayBeWeb = !tab.url || /^https?:/.test(tab.url);
  if (mayBeWeb && (await tellTab(tab, { type }))) return;
  if (mayBeWeb && (await injected(tab.id))) await tellTab(tab, { type });
  else await refuse(tab);
}

/**
 * Shows a popup and badge saying that this page cannot be read. The browser resets them when the tab navigates.
 * @param {chrome.tabs.Tab} tab
 */
function refuse(tab) {
  // Firefox opens a popup only if nothing was awaited since the click. Failing that, the next click does.
  return Promise.allSettled([
    chrome.action.setPopup({ tabId: tab.id, popup: "/options/not-allowed.html" }),
    chrome.action.openPopup(),
    chrome.action.setBadgeText({ tabId: tab.id, text: "!" }),
    setToolbar("notAllowed", tab),
  ]);
}

/**
 * On a busy machine, Chromium can refuse the script because the grant has not yet reached the page's process.
 * @param {number} tabId
 */
async function injected(tabId) {
  for (const delay of INJECTION_DELAYS_MS) {
    await new Promise((resolve) => setTimeout(resolve, delay));
    try {
      await chrome.scripting.executeScript({ target: { tabId }, files: [CONTENT_SCRIPT] });
      return true;
    } catch {
      // Too early, or a page that no extension may read.
    }
  }
  return false;
}
