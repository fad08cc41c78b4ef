/** Signs, within the page, that its results have not helped. The background's `tab-memory.js` sees the rest. */

/** @import {Visit} from "./visit.js" */

/**
 * @param {() => Visit | null} current
 * @param {() => void} onSign
 * @returns {() => void} To be called when the user opens a result from the sidebar.
 */
export function watchForSigns(current, onSign) {
  /** @type {Visit | null} The visit from which a result was opened, perhaps in another tab. */
  let left = null;
  const opened = () => {
    left = current();
  };

  /** @param {Visit | null} visit */
  function note(visit) {
    if (!visit || visit.unhelped) return;
    visit.unhelped = true;
    onSign();
  }

  for (const type of ["click", "auxclick", "contextmenu"]) {
    const onPress = (/** @type {Event} */ { target }) => {
      const link = target instanceof Element && target.closest("a[href]");
      if (link && current()?.onPage.some(({ element }) => element.contains(link))) opened();
    };
    addEventListener(type, onPress, { capture: true });
  }
  document.addEventListener("visibilitychange", () => document.hidden || note(left));
  addEventListener("scroll", () => {
    const last = current()?.onPage.at(-1)?.element.getBoundingClientRect();
    if (last?.height && last.bottom <= innerHeight) note(current());
  });
  return opened;
}
