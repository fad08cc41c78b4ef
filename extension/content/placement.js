/**
 * Where the frame goes. It covers neither the results nor what stands beside them. It takes free space, and
 * changes the page's layout only when the user has opened it and there is none.
 */

import { SLIM_SIZES } from "../messages.js";
import { boundsOf, measure, windowWidth } from "./measuring.js";

/** @import {Shape} from "../messages.js" */
/** @typedef {ReturnType<typeof measure>} Layout */

/**
 * A box that is not `fixed` scrolls with the page, but may stay in view, at `stopsAt`, for a further `travel`.
 * All lengths are from the window's top left corner.
 * @typedef {{shape: Shape, fixed: boolean, left: number, top: number, width: number, height: number,
 *   travel?: number, stopsAt?: number}} Box
 */

const GAP = 12;
const PANEL = { narrowest: 280, widest: 420, widestAbove: 720, tallestAbove: 560 };
// Results need this much of the window for the page to be narrowed.
const RESULTS_WIDTH = 600;

export class Placement {
  #spacer = document.createElement("div");
  /** @type {Animation | null} */
  #narrowing = null;
  #narrowedBy = "";
  /** The window's width when the panel went above the results. */
  #aboveAt = 0;
  /** @type {number | null} The scroll position when the user opened the panel. */
  #openedAt = null;

  /**
   * @param {Element[]} results
   * @param {"slim" | "panelIfFree" | "panel"} wanted
   * @param {boolean} rtl
   * @returns {Box}
   */
  place(results, wanted, rtl) {
    const drawn = results.filter((result) => result.getClientRects().length > 0);
    if (wanted === "panel") return this.#opened(drawn, rtl);
    this.restore();
    const layout = measure(drawn, rtl);
    const panel = wanted === "panelIfFree" && beside(layout, rtl);
    if (panel) return panel;
    return drawn.length === 0 || freeWidth(layout) >= SLIM_SIZES.tab.width
      ? tab(layout, rtl)
      : chip(layout, rtl);
  }

  restore() {
    this.#widen();
    this.#leaveAbove();
    this.#openedAt = null;
  }

  #leaveAbove() {
    this.#spacer.remove();
    this.#aboveAt = 0;
  }

  /**
   * @param {Element[]} results
   * @param {boolean} rtl
   */
  #opened(results, rtl) {
    // Stay above the results. The spacer has moved them, so measuring now could find room that only it made.
    if (this.#aboveAt === innerWidth && results.length > 0) return this.#above(results[0], rtl);
    this.#leaveAbove();
    this.#openedAt ??= scrollY;
    const side = rtl ? "marginLeft" : "marginRight";
    // Laying the page out wide again, even unseen, could change how far it is scrolled.
    if (this.#narrowedBy !== `${side} ${innerWidth}`) this.#widen();
    const layout = measure(results, rtl);
    if (results.length === 0) return panelAt(belowHeader(layout), windowWidth(), rtl);
    let panel = beside(layout, rtl) ?? belowColumn(layout, this.#openedAt, rtl);
    const margin = Math.min(PANEL.widest, windowWidth() - RESULTS_WIDTH);
    if (!panel && fitsPanel(margin)) {
      this.#narrow(side, margin);
      panel = beside(measure(results, rtl), rtl);
    }
    if (panel) return panel;
    this.#widen();
    this.#aboveAt = innerWidth;
    return this.#above(results[0], rtl);
  }

  #widen() {
    this.#narrowing?.cancel();
    this.#narrowedBy = "";
  }

  /**
   * An animation changes the style without touching the page's own attributes.
   * @param {string} side
   * @param {number} margin
   */
  #narrow(side, margin) {
    this.#widen();
    const keyframe = { [side]: `${margin}px`, width: "auto" };
    this.#narrowing = document.documentElement.animate([keyframe, keyframe], { fill: "both" });
    this.#narrowedBy = `${side} ${innerWidth}`;
  }

  /**
   * @param {Element} first
   * @param {boolean} rtl
   * @returns {Box}
   */
  #above(first, rtl) {
    const spacer = this.#spacer;
    const height = Math.min(PANEL.tallestAbove, innerHeight - 2 * GAP);
    spacer.style.cssText = `display: block; width: 100%; height: ${height + GAP}px; flex: none; grid-column: 1 / -1`;
    if (spacer.nextElementSibling !== first) first.before(spacer);
    const { left, right, top } = spacer.getBoundingClientRect();
    const width = Math.min(PANEL.widestAbove, windowWidth(), Math.max(PANEL.narrowest, right - left));
    const start = Math.max(0, Math.min(rtl ? right - width : left, windowWidth() - width));
    return { shape: "panel", fixed: false, left: start, top, width, height };
  }
}

/** Scrolls no further than it takes to see the whole box. @param {Box} box */
export function reveal({ fixed, top, height, stopsAt }) {
  if (fixed) return;
  const upwards = stopsAt === undefined ? Math.min(0, top - GAP) : 0;
  scrollBy({ top: Math.max(upwards, top + height + GAP - innerHeight), behavior: "instant" });
}

/** @param {number} width */
function fitsPanel(width) {
  return width >= PANEL.narrowest + 2 * GAP;
}

/** Level with the first result, which leaves the engine's own header free. @param {Layout} layout */
function belowHeader({ list }) {
  return Math.max(GAP, Math.min(list.top, innerHeight / 6));
}

/**
 * The room at the window's far edge, all the way down from `top`.
 * @param {Layout} layout
 */
function freeWidth(layout, top = belowHeader(layout)) {
  return boundsOf([layout.list, ...layout.beside.filter(({ bottom }) => bottom > top)]).room;
}

/** The bottom of the lowest content that leaves no room for a panel beside it. @param {Layout} layout */
function columnEnd(layout) {
  return Math.max(
    belowHeader(layout),
    boundsOf(layout.beside.filter(({ room }) => !fitsPanel(room))).bottom + GAP,
  );
}

/**
 * @param {Layout} layout
 * @param {boolean} rtl
 */
function beside(layout, rtl) {
  const top = columnEnd(layout);
  const free = freeWidth(layout, top);
  return fitsPanel(free) && top <= innerHeight / 3 ? panelAt(top, free, rtl) : null;
}

/**
 * Beside the results, from where the page's own side column ends, if that is within a screen.
 * @param {Layout} layout
 * @param {number} scrolled
 * @param {boolean} rtl
 * @returns {Box | null}
 */
function belowColumn(layout, scrolled, rtl) {
  const start = columnEnd(layout);
  const free = freeWidth(layout, start);
  if (!fitsPanel(free) || start > Math.max(layout.list.top, scrolled) + innerHeight) return null;
  const panel = panelAt(belowHeader(layout), free, rtl);
  return {
    ...panel,
    fixed: false,
    left: panel.left - scrollX,
    top: start - scrollY,
    stopsAt: panel.top,
    travel: Math.max(0, layout.list.bottom - start - panel.height),
  };
}

/**
 * @param {number} top
 * @param {number} free
 * @param {boolean} rtl
 * @returns {Box}
 */
function panelAt(top, free, rtl) {
  const width = Math.min(PANEL.widest, free - 2 * GAP);
  const left = rtl ? GAP : windowWidth() - GAP - width;
  return { shape: "panel", fixed: true, left, top, width, height: innerHeight - top - GAP };
}

/**
 * @param {Layout} layout
 * @param {boolean} rtl
 * @returns {Box}
 */
function tab(layout, rtl) {
  const size = SLIM_SIZES.tab;
  const left = rtl ? 0 : windowWidth() - size.width;
  return { shape: "tab", fixed: true, left, top: belowHeader(layout), ...size };
}

/**
 * Above the results and on the first screen, in a gap in the text if there is one. Below them if they begin at the top.
 * @param {Layout} layout
 * @param {boolean} rtl
 * @returns {Box}
 */
function chip({ list, over }, rtl) {
  const size = SLIM_SIZES.chip;
  const lowest = Math.min(innerHeight - GAP, list.top) - size.height;
  const taken = over(size.width);
  /** @param {number} at */
  const isFree = (at) => at >= 0 && taken.every(({ top, bottom }) => bottom <= at || top - size.height >= at);
  const higher = taken.map(({ top }) => top - size.height).filter((at) => at < lowest);
  const above = [lowest, ...higher.sort((a, b) => b - a)].find(isFree) ?? lowest;
  const inset = Math.max(0, list.room);
  const left = (rtl ? inset : windowWidth() - inset - size.width) - scrollX;
  return { shape: "chip", fixed: false, left, top: (above >= 0 ? above : list.bottom) - scrollY, ...size };
}
