/** What the extension remembers. Only the background and the options page read or write it. */

/** When to look deeper: when the first page does not help, always, or at a press. */
export const DEEPER_CHOICES = /** @type {const} */ (["needed", "always", "pressed"]);
/** The most pages that are read automatically from one engine in a day. */
export const DAILY_PAGE_LIMIT = 100;

/**
 * @typedef {object} Settings
 * @property {typeof DEEPER_CHOICES[number] | "unasked"} deeper
 * @property {string[]} told The one-time notices that the panel has shown.
 * @property {Record<string, number>} restingUntil By engine id: when automatic reading may go on after a challenge.
 * @property {{day: string, pages: Record<string, number>}} spent By engine id: the pages read automatically.
 * @property {string[]} hiddenSites Rules, as in `view/sites.js`, for results that are left out and folded away.
 * @property {string[]} pinnedSites Rules for results that lead every list.
 * @property {string[]} addedHosts Match patterns such as `https://search.example/*`, without a port.
 * @property {boolean} closed Whether the user has closed the sidebar.
 */

/** @type {Settings} */
const DEFAULTS = {
  deeper: "unasked",
  told: [],
  restingUntil: {},
  spent: { day: "", pages: {} },
  hiddenSites: [],
  pinnedSites: [],
  addedHosts: [],
  closed: false,
};

/** @returns {Promise<Settings>} */
export function readSettings() {
  return chrome.storage.local.get(DEFAULTS);
}

/**
 * Release 0.1.0 stored a list of engines to read deeper always. Consent for one engine is none for the rest,
 * so it does not become `deeper: "always"`: the sidebar asks instead.
 */
export function migrateSettings() {
  return chrome.storage.local.remove("automaticEngines");
}

/** @param {Partial<Settings>} changes */
export function writeSettings(changes) {
  return chrome.storage.local.set(changes);
}

/**
 * For reading and then writing, so that quick changes in the options and in a sidebar all hold.
 * @template Value
 * @param {() => Promise<Value>} change
 */
export function whileLocked(change) {
  return navigator.locks.request("settings", change);
}

/**
 * @param {string[]} list
 * @param {string} item
 * @param {boolean} present
 */
export function toggled(list, item, present) {
  const others = list.filter((other) => other !== item);
  return present ? [...others, item] : others;
}

/**
 * An added host, and the same with or without `www.`, since many send their visitors on to the other.
 * @param {string} pattern
 */
export function withTwin(pattern) {
  if (pattern.includes("//www.")) return [pattern, pattern.replace("//www.", "//")];
  return /\.[a-z][\w-]*\/\*$/.test(pattern) ? [pattern, pattern.replace("//", "//www.")] : [pattern];
}

/**
 * Leaves out the count of pages, which changes often and is not shown.
 * @param {(changes: Record<string, chrome.storage.StorageChange>) => void} listener
 */
export function onSettingsChanged(listener) {
  chrome.storage.local.onChanged.addListener(({ spent, ...changes }) => {
    if (Object.keys(changes).length > 0) listener(changes);
  });
}
