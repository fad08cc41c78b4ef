/** Settings that are lists: changing one, and showing an item that can be taken out. */

import { readSettings, toggled, whileLocked, writeSettings } from "../settings.js";
import { iconButton } from "../view/controls.js";
import { h } from "../view/dom.js";

/**
 * @param {"addedHosts"} list
 * @param {string} item
 * @param {boolean} present
 */
export function setListed(list, item, present) {
  return whileLocked(async () =>
    writeSettings({ [list]: toggled((await readSettings())[list], item, present) }),
  );
}

/**
 * @param {string} name
 * @param {string} removeLabel
 * @param {() => unknown} remove
 * @param {import("../view/dom.js").Content[]} notes
 */
export function removableRow(name, removeLabel, remove, ...notes) {
  return h(
    "li",
    { key: name },
    h("span", { class: "name" }, name),
    ...notes,
    iconButton("close", removeLabel, remove),
  );
}
