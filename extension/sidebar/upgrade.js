/**
 * An upgrade replaces the files of an extension that was loaded from a folder, but the browser goes on with
 * the old manifest and background. This frame is read from disk at each search, so it is the first to know.
 */

import { tellEveryTab } from "../background/tabs.js";
import { t } from "../view/strings.js";

export async function reloadIfUpgraded() {
  const onDisk = await readJson("/manifest.json");
  if (onDisk.version === chrome.runtime.getManifest().version) return;
  // The browser's copy of the strings is the old version's, which may lack these.
  const strings = await readJson(`/_locales/${onDisk.default_locale}/messages.json`);
  const [text, reload, dismiss] = ["upgraded", "upgradedReload", "dismiss"].map(
    (key) => t(key) || strings[key].message,
  );
  // Reloading disconnects the open pages' content scripts, so they are notified first.
  await tellEveryTab({ type: "upgraded", text, reload, dismiss });
  chrome.runtime.reload();
}

/** @param {string} path */
async function readJson(path) {
  return (await fetch(path, { cache: "no-store" })).json();
}
