/**
 * An upgrade replaces the files of an extension that was loaded from a folder, but the browser goes on with
 * the old manifest and background. This frame is read from disk at each search, so it is the first to know.
 */

import { tellEveryTab } from "../background/tabs.js";

export async function reloadIfUpgraded() {
  const onDisk = await (await fetch("/manifest.json", { cache: "no-store" })).json();
  if (onDisk.version === chrome.runtime.getManifest().version) return;
  // Reloading cuts the open pages off, so they must hear of it first.
  await tellEveryTab({ type: "upgraded" });
  chrome.runtime.reload();
}
