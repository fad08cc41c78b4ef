/** Reports the results that the user opens from the sidebar. */

import { watchLinkPresses } from "../link-presses.js";

/** @import {SidebarAction} from "../messages.js" */

const LONGEST_HOLD_MS = 300;

/**
 * @param {HTMLElement} root
 * @param {(action: SidebarAction) => Promise<unknown>} act
 */
export function reportLinkPresses(root, act) {
  watchLinkPresses(root, async (link, isCertain, event) => {
    const reported = act({ type: "linkPressed", address: link.getAttribute("href") ?? "", isCertain });
    const hasModifier = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (event.type !== "click" || hasModifier || event.defaultPrevented) return;
    // Following the link unloads the content script, so navigation waits until the report has reached it.
    event.preventDefault();
    await Promise.race([reported, new Promise((resolve) => setTimeout(resolve, LONGEST_HOLD_MS))]);
    link.click();
  });
}
