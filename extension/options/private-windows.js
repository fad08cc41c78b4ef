/** Whether Sidelight runs in private windows, and the way to the browser's switch for that. */

import { button, withCode } from "../view/controls.js";
import { byId, h, render } from "../view/dom.js";
import { t } from "../view/strings.js";
import { privatelyHiddenSites } from "./private-sites.js";

export async function drawPrivateWindows() {
  const allowed = await chrome.extension.isAllowedIncognitoAccess();
  const hiddenSites = await privatelyHiddenSites();
  // Firefox lets no extension open its own pages.
  const isChromium = location.protocol === "chrome-extension:";
  render(
    byId("private-windows"),
    h("h2", {}, t("optionsPrivate")),
    h("p", {}, t(allowed ? "optionsPrivateOn" : "optionsPrivateOff")),
    h("p", { class: "hint" }, withCode(t(isChromium ? "optionsPrivateChromium" : "optionsPrivateFirefox"))),
    isChromium &&
      h("div", { class: "buttons" }, button(t("optionsPrivateOpen"), openSwitch, { look: "outlined" })),
    hiddenSites,
  );
}

/** The switch is below a row for each of the engines' hosts, so the address scrolls to it. */
function openSwitch() {
  return chrome.tabs.create({ url: `chrome://extensions/?id=${chrome.runtime.id}#:~:text=Allow%20in` });
}
