/** The "More like this" button, which appears under the result that the mouse is on. */

import { boxOf } from "./measuring.js";

/** @import {Look} from "./overlay.js" */

export const MORE_LIKE_STYLE = `
  .more-like { position: absolute; z-index: 1; translate: -100%; padding: 2px 10px; border-radius: 12px; font: inherit;
    font-size: 12px; line-height: 16px; white-space: nowrap; cursor: pointer; background: var(--background);
    border: 1px solid light-dark(#dadce0, #4a4d52); color: light-dark(#1a5fd0, #9cc2ff); }
`;
// It overlaps the result's lower edge, so that the mouse reaches it without leaving the result.
const OVERLAP = 4;

export class MoreLikeButton {
  element = Object.assign(document.createElement("button"), { className: "more-like", hidden: true });
  /** @type {Look[]} */
  #looks = [];
  /** @type {Look | undefined} */
  #current;

  constructor() {
    this.element.textContent = chrome.i18n.getMessage("moreLikeThis");
    // The keyboard has the same button in the sidebar.
    this.element.tabIndex = -1;
    this.element.addEventListener("click", () => this.#current?.moreLike?.());
    addEventListener("pointerover", (event) => this.#follow(event), { capture: true, passive: true });
    // No `pointerover` follows when the mouse goes into the sidebar's frame, or out of the window.
    addEventListener("pointerout", ({ relatedTarget }) => relatedTarget || this.#showAt(undefined), {
      capture: true,
    });
    addEventListener("pagehide", () => this.#showAt(undefined));
  }

  /** @param {Look[]} looks */
  offerFor(looks) {
    this.#looks = looks.filter(({ moreLike }) => moreLike);
    this.#showAt(this.#looks.find(({ parts }) => parts[0] === this.#current?.parts[0]));
  }

  /** @param {PointerEvent} event */
  #follow({ target, pointerType, clientX: x, clientY: y }) {
    // Outside the closed shadow root an event does not name the button, so its position is compared.
    const { left, right, top, bottom } = this.element.getBoundingClientRect();
    const isOnButton = x >= left - 1 && x <= right + 1 && y >= top - 1 && y <= bottom + 1;
    if (pointerType === "touch" || isOnButton) return;
    const node = target instanceof Node ? target : null;
    this.#showAt(this.#looks.find(({ parts }) => parts.some((part) => part.contains(node))));
  }

  /** @param {Look | undefined} look */
  #showAt(look) {
    this.#current = look;
    this.element.hidden = !look;
    const origin = look && this.element.parentElement?.getBoundingClientRect();
    if (!look || !origin) return;
    const { left, right, bottom } = boxOf(look.parts);
    const isRightToLeft = getComputedStyle(this.element).direction === "rtl";
    const end = isRightToLeft ? left + this.element.offsetWidth : right;
    Object.assign(this.element.style, {
      left: `${end - origin.left}px`,
      top: `${bottom - OVERLAP - origin.top}px`,
    });
  }
}
