/** The options page. Each section draws itself, and again whenever what it shows has changed. */

import { onPrivateChanges } from "../setting-changes.js";
import { onSettingsChanged, readSettings } from "../settings.js";
import { ignoreRepeatClicks } from "../view/clicks.js";
import { byId, render } from "../view/dom.js";
import { t, useStrings } from "../view/strings.js";
import { drawAutomatic } from "./automatic.js";
import { refreshDaemon } from "./daemon.js";
import { drawHosts } from "./hosts.js";
import { drawPrivateWindows } from "./private-windows.js";
import { drawSites } from "./sites.js";

useStrings(chrome.i18n.getMessage);
ignoreRepeatClicks();
document.documentElement.lang = t("language");
document.title = t("optionsTitle");
render(byId("title"), document.title);

async function drawSettings() {
  const settings = await readSettings();
  drawAutomatic(settings);
  drawSites(settings);
  await drawHosts();
}

function drawAll() {
  drawSettings();
  drawPrivateWindows();
  refreshDaemon();
}

onSettingsChanged(drawSettings);
onPrivateChanges(drawPrivateWindows);
chrome.permissions.onAdded.addListener(drawAll);
chrome.permissions.onRemoved.addListener(drawAll);
// The user may be back from running a command that the page advised.
document.addEventListener("visibilitychange", () => document.hidden || refreshDaemon());
drawAll();
