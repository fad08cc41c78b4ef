/**
 * What is drawn over the page's results: each one's group colour, dimming on those that are not chosen, and
 * one line in place of a hidden site's result. The page's own elements are untouched, so it cannot read these.
 */

import { boxOf, levelOf, windowWidth } from "./measuring.js";
import { MORE_LIKE_STYLE, MoreLikeButton } from "./more-like.js";

/** @import {Theme} from "../messages.js" */

/**
 * @typedef {object} Look
 * @property {Element[]} parts The elements of one result.
 * @property {string | null} [colour]
 * @property {boolean} [dimmed]
 * @property {boolean} [pointed]
 * @property {{site: string, show: () => void}} [folded]
 * @property {() => void} [moreLike]
 */

export const OVERLAY_STYLE = `
  .overlay, .card, .card::before { position: absolute; }
  .card { box-sizing: border-box; border-radius: 6px; pointer-events: none; }
  .card::before { content: ""; inset-block: 2px; inset-inline-start: 0; width: 4px; border-radius: 2px;
    background: var(--colour); }
  .dimmed { background: color-mix(in srgb, var(--background) 72%, transparent); }
  .dimmed::before { opacity: 0.25; }
  .pointed { background: color-mix(in srgb, var(--colour, gray) 14%, transparent); }
  .pointed::before { opacity: 1; }
  .folded { display: flex; gap: 8px; align-items: center; padding-inline: 10px; overflow: hidden;
    white-space: nowrap; font-size: 13px; color: light-dark(#5f6368, #a8adb3); }
  .folded button { padding: 4px; border: 0; background: none; font: inherit; cursor: pointer;
    color: light-dark(#1a5fd0, #9cc2ff); pointer-events: auto; }
  ${MORE_LIKE_STYLE}
`;
// Room for the colour, beside the result's text.
const MARGIN = 10;
const FOLDED = { height: "24px", minHeight: "0", overflow: "hidden", visibility: "hidden" };
// A table's row has no height of its own to set.
const FOLDED_AWAY = { ...FOLDED, height: "0", margin: "0", padding: "0", visibility: "collapse" };

export class Overlay {
  element = Object.assign(document.createElement("div"), { className: "overlay" });
  /** @type {Map<Element, {look: Look, card: HTMLElement}>} By a result's first element. */
  #drawn = new Map();
  /** @type {Map<Element, Animation>} An animation changes the style without touching the page's attributes. */
  #folds = new Map();
  #moreLike = new MoreLikeButton();

  constructor() {
    this.element.append(this.#moreLike.element);
    const follow = (/** @type {Event} */ { target }) => target !== document && this.follow();
    for (const type of ["scroll", "transitionend", "animationend"])
      addEventListener(type, follow, { capture: true });
  }

  /**
   * @param {Look[]} looks
   * @param {Theme} theme
   */
  draw(looks, { background, direction, font, scheme }) {
    const zIndex = looks.length > 0 ? levelOf(looks[0].parts[0]) : "";
    Object.assign(this.element.style, { zIndex, direction, fontFamily: font, colorScheme: scheme });
    this.element.style.setProperty("--background", background);
    this.#show(looks.filter((look) => look.colour || look.dimmed || look.pointed || look.folded));
    this.#moreLike.offerFor(looks);
  }

  clear() {
    this.#show([]);
    this.#moreLike.offerFor([]);
  }

  /** Moves what is drawn to where the results are now. */
  follow() {
    if (this.#drawn.size === 0) return;
    const origin = this.element.getBoundingClientRect();
    const width = windowWidth();
    const placed = Array.from(this.#drawn.values(), ({ look, card }) => ({ card, box: boxOf(look.parts) }));
    for (const { card, box } of placed) {
      // What stuck out of the page would give it a scroll bar.
      const start = Math.max(box.left - MARGIN, Math.min(box.left, 0));
      const end = Math.min(box.right + MARGIN, Math.max(box.right, width));
      const place = pixels(start - origin.left, box.top - origin.top, end - start, box.bottom - box.top);
      Object.assign(card.style, place, { display: box.right > box.left ? "" : "none" });
    }
  }

  /** @param {Look[]} looks */
  #show(looks) {
    this.fold(looks);
    const before = this.#drawn;
    this.#drawn = new Map();
    for (const look of looks) {
      const [first] = look.parts;
      const card = before.get(first)?.card ?? this.element.appendChild(document.createElement("div"));
      before.delete(first);
      styleCard(card, look);
      this.#drawn.set(first, { look, card });
    }
    for (const { card } of before.values()) card.remove();
    this.follow();
  }

  /** Shrinks the results of hidden sites to one line. @param {Look[]} looks */
  fold(looks) {
    const before = this.#folds;
    this.#folds = new Map();
    for (const { parts } of looks.filter(({ folded }) => folded)) {
      for (const part of parts) {
        const style = part === parts[0] ? FOLDED : FOLDED_AWAY;
        this.#folds.set(part, before.get(part) ?? part.animate([style, style], { fill: "both" }));
        before.delete(part);
      }
    }
    for (const fold of before.values()) fold.cancel();
  }
}

/**
 * @param {HTMLElement} card
 * @param {Look} look
 */
function styleCard(card, { colour, dimmed, pointed, folded }) {
  card.className = `card ${folded ? "folded" : pointed ? "pointed" : dimmed ? "dimmed" : ""}`.trim();
  card.style.setProperty("--colour", folded ? null : (colour ?? null));
  if (!folded) return card.replaceChildren();
  if (card.hasChildNodes()) return;
  const show = document.createElement("button");
  show.textContent = chrome.i18n.getMessage("foldedShow");
  show.addEventListener("click", folded.show);
  card.append(chrome.i18n.getMessage("foldedSite", folded.site), show);
}

/**
 * @param {number} left
 * @param {number} top
 * @param {number} width
 * @param {number} height
 */
export function pixels(left, top, width, height) {
  return { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` };
}
