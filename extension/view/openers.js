/** The buttons that open groups, and the keys that work them. */

/** @import {AnswerView} from "./view.js" */

/** @param {HTMLElement} root */
const openers = (root) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(".opener")]);

/**
 * @param {HTMLElement} root
 * @param {string} key
 */
export function openerOf(root, key) {
  return openers(root).find((opener) => opener.dataset.key === key);
}

/**
 * @param {HTMLElement} root
 * @param {KeyboardEvent} event
 */
export function moveAmongOpeners(root, event) {
  const all = openers(root);
  const at = all.indexOf(/** @type {HTMLElement} */ (event.target));
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: all.length - 1 }[event.key];
  if (at < 0 || to === undefined) return;
  event.preventDefault();
  all[to]?.focus();
}

/**
 * @param {AnswerView} view
 * @param {string} key
 */
export function closeOnEscape(view, key) {
  /** @param {KeyboardEvent} event */
  return (event) => {
    if (event.key !== "Escape" || !view.open.has(key)) return;
    event.preventDefault();
    openerOf(view.root, key)?.focus();
    view.toggle(key);
  };
}
