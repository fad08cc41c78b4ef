/**
 * Signs, within the page, that its results have not helped: the user comes back from a result, or scrolls
 * to the end of the list. The background's `tab-memory.js` sees the signs that span page loads.
 */

/** @import {Visit} from "./visit.js" */

/**
 * @param {() => Visit | null} currentVisit
 * @param {() => void} onSign
 */
export function watchForSigns(currentVisit, onSign) {
  /** @param {(visit: Visit) => boolean} isSign */
  const check = (isSign) => () => {
    const visit = currentVisit();
    if (!visit || visit.memory.needsMore || !isSign(visit)) return;
    visit.memory.needsMore = true;
    onSign();
  };
  document.addEventListener("visibilitychange", check(isBackFromResult));
  addEventListener("scroll", check(isScrolledToEnd));
}

/** @param {Visit} visit */
function isBackFromResult({ memory }) {
  return !document.hidden && memory.kept.lastOpened !== undefined;
}

/** @param {Visit} visit */
function isScrolledToEnd({ list }) {
  const last = list.results.at(-1)?.element.getBoundingClientRect();
  return last !== undefined && last.height > 0 && last.bottom <= innerHeight;
}
