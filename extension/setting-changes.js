/**
 * Changes that a tab makes to the settings. A normal tab's are stored. A private tab's are kept in memory as
 * a list, and replayed over the stored settings, so that later changes in the options still reach it.
 */

import { toggled } from "./settings.js";

/** @import {Settings} from "./settings.js" */

/** @typedef {{[Name in keyof Settings]: Settings[Name] extends string[] ? Name : never}[keyof Settings]} ListName */
/**
 * @typedef {{closed: boolean} | Pick<Settings, "deeper">
 *   | {list: ListName, item: string, present: boolean}
 *   | {challengedBy: string, time: number}
 *   | {spentOn: string, day: string}} SettingChange
 */

const REST_MS = 24 * 60 * 60 * 1000;

/**
 * The settings to which `change` gives new values.
 * @param {SettingChange} change
 * @param {Settings} settings
 * @returns {Partial<Settings>}
 */
export function effectOf(change, settings) {
  if ("list" in change) return { [change.list]: toggled(settings[change.list], change.item, change.present) };
  if ("challengedBy" in change) {
    return { restingUntil: { ...settings.restingUntil, [change.challengedBy]: change.time + REST_MS } };
  }
  if ("spentOn" in change) {
    const { spentOn: engine, day } = change;
    const pages = settings.spent.day === day ? settings.spent.pages : {};
    return { spent: { day, pages: { ...pages, [engine]: (pages[engine] ?? 0) + 1 } } };
  }
  return change;
}

/**
 * Whether a later change to the stored settings decides the same thing as `change`.
 * @param {SettingChange} change
 * @param {Record<string, {oldValue?: any, newValue?: any}>} later
 */
export function isOverruled(change, later) {
  if (!("list" in change)) return Object.keys(change).some((name) => name in later);
  const { oldValue = [], newValue = [] } = later[change.list] ?? {};
  return oldValue.includes(change.item) !== newValue.includes(change.item);
}

/**
 * The session's storage outlives a sleeping background, and is never on disk.
 * @returns {Promise<SettingChange[]>} Oldest first.
 */
export async function readPrivateChanges() {
  return /** @type {SettingChange[]} */ ((await chrome.storage.session.get("private")).private ?? []);
}

/** Call it within `whileLocked`. @param {(changes: SettingChange[]) => SettingChange[]} update */
export async function updatePrivateChanges(update) {
  const changes = update(await readPrivateChanges());
  if (changes.length > 0) await chrome.storage.session.set({ private: changes });
  else await chrome.storage.session.remove("private");
}

/** @param {() => void} listener */
export function onPrivateChanges(listener) {
  chrome.storage.session.onChanged.addListener((changed) => "private" in changed && listener());
}

/**
 * The settings as private windows have them.
 * @param {Settings} stored
 */
export async function withPrivateChanges(stored) {
  const settings = { ...stored };
  for (const change of await readPrivateChanges()) Object.assign(settings, effectOf(change, settings));
  return settings;
}
