/** Selector helpers. Each accepts an undefined selector, since an engine's declaration may omit any. */

export const HIDDEN = `[hidden], [style*="display:none"], [style*="display: none"]`;

/**
 * @param {ParentNode} root
 * @param {string | undefined} selector
 */
export function selectAll(root, selector) {
  return selector ? [...root.querySelectorAll(selector)] : [];
}

/**
 * @param {ParentNode} root
 * @param {string | undefined} selector
 */
export function holds(root, selector) {
  return Boolean(selector && root.querySelector(selector));
}

/**
 * @param {Element} element
 * @param {string | undefined} selector
 */
export function isWithin(element, selector) {
  return Boolean(selector && element.closest(selector));
}

/**
 * Nearest first.
 * @param {Element} element
 */
export function ancestors(element) {
  const found = [];
  for (let parent = element.parentElement; parent; parent = parent.parentElement) found.push(parent);
  return found;
}
