import { h } from "./dom.js";
import { t } from "./strings.js";

const MORE_AT_ONCE = 30;

/**
 * One last item is included too, since it takes little more room than a button for it.
 * @template Item
 * @param {Item[]} items
 * @param {number} length
 */
export function firstItems(items, length) {
  return items.length === length + 1 ? items : items.slice(0, length);
}

/** How much of each long list is shown. */
export class Lists {
  /** @type {Map<string, number>} Of the lists that have been lengthened. */
  lengths = new Map();
  /** @type {Map<string, {lastKey?: string, keepsLast?: boolean}>} */
  #lists = new Map();

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /** @param {[string, number][]} [lengths] */
  clear(lengths) {
    this.lengths = new Map(lengths);
    this.#lists.clear();
  }

  /** Cuts one list back to its first items. @param {string} listKey */
  reset(listKey) {
    this.lengths.delete(listKey);
    this.#lists.delete(listKey);
  }

  /**
   * Has each list grow at its next drawing, so that new items do not push its last shown item out.
   * @param {string[]} except Keys of the lists that stay as short as they are.
   */
  keepLastItems(except) {
    for (const [key, list] of this.#lists) list.keepsLast = !except.includes(key);
  }

  /**
   * The start of a list, and a button for more of it, to be drawn right after the list.
   * @template {{key: string}} Item
   * @param {string} listKey
   * @param {Item[]} items
   * @param {number} first
   * @param {number} [needed] It is at least this long from now on.
   */
  shortened(listKey, items, first, needed = 0) {
    const before = this.#lists.get(listKey);
    const reach = before?.keepsLast ? items.findIndex(({ key }) => key === before.lastKey) + 1 : 0;
    const length = Math.max(first, needed, reach, this.lengths.get(listKey) ?? 0);
    const shown = firstItems(items, length);
    this.#lists.set(listKey, { lastKey: shown.at(-1)?.key });
    if (length > first) this.lengths.set(listKey, length);

    /** @param {{currentTarget: HTMLElement}} event */
    const onclick = ({ currentTarget }) => {
      const list = currentTarget.previousElementSibling;
      this.lengths.set(listKey, length + MORE_AT_ONCE);
      this.redraw();
      const firstNew = list?.children[length];
      /** @type {HTMLElement | undefined} */ (firstNew?.querySelector("a, button") ?? firstNew)?.focus();
    };
    const next = Math.min(items.length - shown.length, MORE_AT_ONCE);
    const more =
      next > 0 && h("button", { type: "button", class: "button quiet more", onclick }, t("showMore", next));
    return { shown, more };
  }
}
