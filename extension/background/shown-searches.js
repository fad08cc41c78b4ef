/**
 * The daemon's id for each search that a tab has shown. The ids outlast forgetting, so that Back does not
 * store a forgotten search again. They are in `storage.session`, under digests, and are removed with the tab.
 */

/** @import {HeldSearch} from "../messages.js" */
/** @typedef {HeldSearch & {digest: string}} ShownSearch */

// A tab's history has at most this many entries, in both browsers.
const SEARCHES_PER_TAB = 50;

/**
 * @param {number} tabId
 * @param {string} key
 * @param {HeldSearch} held
 */
export function noteShown(tabId, key, { search, saved }) {
  return withLock(async () => {
    // The tab may have closed while the daemon was answering.
    if (!(await chrome.tabs.get(tabId).catch(() => null))) return;
    const digest = await digestOf(key);
    const others = (await shownIn(tabId)).filter((shown) => shown.digest !== digest);
    const latest = [{ digest, search, saved }, ...others].slice(0, SEARCHES_PER_TAB);
    await chrome.storage.session.set({ [`shown ${tabId}`]: latest });
  });
}

/**
 * @param {number} tabId
 * @param {string} key
 * @returns {Promise<HeldSearch | undefined>}
 */
export function shownBefore(tabId, key) {
  return withLock(async () => {
    const digest = await digestOf(key);
    return (await shownIn(tabId)).find((shown) => shown.digest === digest);
  });
}

/** @param {number} tabId */
export function dropShown(tabId) {
  return withLock(() => chrome.storage.session.remove(`shown ${tabId}`));
}

/** @param {number} tabId */
async function shownIn(tabId) {
  const name = `shown ${tabId}`;
  return /** @type {ShownSearch[]} */ ((await chrome.storage.session.get(name))[name] ?? []);
}

/** @param {string} key */
async function digestOf(key) {
  const bytes = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(key));
  return btoa(String.fromCharCode(...new Uint8Array(bytes)));
}

/**
 * @template Value
 * @param {() => Promise<Value>} work
 */
function withLock(work) {
  return navigator.locks.request("shown searches", work);
}
