/** The view state of each tab's latest searches. It is in `storage.session`, and is removed with the tab. */

import { queryWords } from "../reader/text.js";

/** @import {Arrival, SearchState, Requests} from "../messages.js" */
/** @typedef {{key: string, query: string, time: number, kept: SearchState}} TabSearch */

const SEARCHES_PER_TAB = 10;
const REWORDING_MS = 10 * 60 * 1000;

/**
 * Records that the tab shows this search, and returns its stored state. `needsMore` is true if the user has come
 * back from a result or has reformulated the query.
 * @param {number} tabId
 * @param {Requests["arrive"][0]} search
 */
export async function arrive(tabId, { key, query, arrival }) {
  const before = await change(tabId, (searches) => {
    const kept = keptOnArrival(searches, key, arrival);
    const others = searches.filter((search) => search.key !== key);
    return [{ key, query, time: Date.now(), kept }, ...others].slice(0, SEARCHES_PER_TAB);
  });
  const [last] = before;
  const isKnown = before.some((search) => search.key === key);
  // Back with no other search in between means that the user is returning from a result.
  const cameBack = arrival === "history" && last?.key === key;
  const reworded = !isKnown && last && Date.now() - last.time < REWORDING_MS && rewords(query, last.query);
  return { kept: keptOnArrival(before, key, arrival), needsMore: Boolean(cameBack || reworded) };
}

/**
 * A fresh search resets the view. Only `readDeeper` stays, so that its pages are not fetched again.
 * @param {TabSearch[]} searches
 * @param {string} key
 * @param {Arrival} arrival
 * @returns {SearchState}
 */
function keptOnArrival(searches, key, arrival) {
  const kept = searches.find((search) => search.key === key)?.kept ?? {};
  return arrival === "fresh" ? { readDeeper: kept.readDeeper } : kept;
}

/**
 * @param {number} tabId
 * @param {Requests["keep"][0]} search
 */
export async function keep(tabId, { key, kept }) {
  await change(tabId, (searches) =>
    searches.map((search) => (search.key === key ? { ...search, kept } : search)),
  );
}

/** @param {number} tabId */
export function forgetTab(tabId) {
  return withLock(() => chrome.storage.session.remove(`tab ${tabId}`));
}

export function forgetTabs() {
  return withLock(async () => {
    const names = Object.keys(await chrome.storage.session.get());
    await chrome.storage.session.remove(names.filter((name) => name.startsWith("tab ")));
  });
}

/**
 * Returns the searches as they were, the latest first.
 * @param {number} tabId
 * @param {(searches: TabSearch[]) => TabSearch[]} changed
 */
function change(tabId, changed) {
  return withLock(async () => {
    const name = `tab ${tabId}`;
    const searches = /** @type {TabSearch[]} */ ((await chrome.storage.session.get(name))[name] ?? []);
    const after = changed(searches);
    if (after.length > 0) await chrome.storage.session.set({ [name]: after });
    return searches;
  });
}

/**
 * @template Value
 * @param {() => Promise<Value>} work
 */
function withLock(work) {
  return navigator.locks.request("tab memory", work);
}

/**
 * Whether two queries differ, but share words that make up half of the shorter one's letters.
 * @param {string} query
 * @param {string} earlier
 */
function rewords(query, earlier) {
  const [words, others] = [query, earlier].map(queryWords);
  const shared = words.filter((word) => others.includes(word)).join("").length;
  const shorter = Math.min(words.join("").length, others.join("").length);
  return words.join() !== others.join() && shared > 0 && shared * 2 >= shorter;
}
