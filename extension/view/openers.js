/** The buttons that open groups, and the keys that work them. */

/** @import {AnswerView} from "./view.js" */

/** @param {HTMLElement} root */
const openers = (root) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(".opener")]);

/**
 * @param {HTMLElement} root
 * @param {string} key
 */
export function openerOf(root, key) {
  return /** @type {HTMLElement | null} */ (root.querySelector(`[data-key="${CSS.escape(key)}"]`));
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
  (to < 0 ? /** @type {HTMLElement | null} */ (root.querySelector(".want input")) : all[to])?.focus();
}

/**
 * A function that later focuses a control's result or, if that has gone, the one that has taken its place.
 * @param {HTMLElement} root
 * @param {Element} control
 */
export function focusReturnTo(root, control) {
  const results = [...root.querySelectorAll(".result")];
  const position = results.findIndex((result) => result.contains(control));
  const nearestFirst = [...results.slice(position), ...results.slice(0, position).reverse()];
  return () => {
    const result = nearestFirst.find(({ isConnected }) => isConnected);
    const target = result?.querySelector("a.title") ?? result?.querySelector("button");
    if (target instanceof HTMLElement) target.focus();
  };
}

/** While a menu is open, Escape is the browser's to handle, and no part of the page hears it. */
export function leaveEscapeToMenus() {
  /** @param {KeyboardEvent} event */
  const shield = (event) => {
    // `:is` forgives a browser that does not know `:open`.
    const menu = document.querySelector(":is(:popover-open, select:open)");
    if (event.key === "Escape" && menu) event.stopPropagation();
  };
  addEventListener("keydown", shield, { capture: true });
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
