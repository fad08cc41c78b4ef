/** Measures where the page has visible content, so that the sidebar can keep clear of it. */

/**
 * A box of visible content. `room` is its distance from the window's right edge, or the left on a right-to-left
 * page. `top` and `bottom` are from the top of the page.
 * @typedef {{room: number, top: number, bottom: number}} Extent
 */

const PICTURES = "img, svg, video, canvas, iframe, input, textarea, select, button";

/** Without the scroll bar. In quirks mode it is the body that stands for the window. */
export function windowWidth() {
  const root = document.documentElement;
  const { clientWidth } = document.scrollingElement ?? root;
  const { scrollbarGutter, marginLeft, marginRight } = getComputedStyle(root);
  if (!scrollbarGutter?.includes("stable")) return clientWidth;
  // Google holds room for a scroll bar. `clientWidth` counts it while it is empty, but it hides the frame.
  return Math.min(clientWidth, root.offsetWidth + parseFloat(marginLeft) + parseFloat(marginRight));
}

/**
 * The list of results, and the text and pictures that reach further across the page than it does: a side
 * column, or a wide answer above the list. With no results to measure, nothing is known to be free.
 * `over(width)` gives the content above the list that lies within `width` pixels of the list's outer edge.
 * @param {Element[]} results
 * @param {boolean} rtl
 * @returns {{list: Extent, beside: Extent[], over: (width: number) => Extent[]}}
 */
export function measure(results, rtl) {
  const width = windowWidth();
  /** @type {(box: DOMRect) => Extent} */
  const extentOf = ({ left, right, top, bottom }) => ({
    room: rtl ? left + scrollX : width - right - scrollX,
    top: top + scrollY,
    bottom: bottom + scrollY,
  });
  if (results.length === 0)
    return { list: { room: 0, top: innerHeight, bottom: innerHeight }, beside: [], over: () => [] };
  const list = boundsOf(results.map((result) => extentOf(result.getBoundingClientRect())));
  const range = document.createRange();

  /**
   * @param {Node} node
   * @param {Extent} clip The box to which its ancestors clip it.
   * @param {number} room Only content with less room than this is returned.
   * @returns {Extent[]}
   */
  function contents(node, clip, room) {
    const isElement = node instanceof Element;
    if (!isElement && !(node instanceof Text && node.data.trim())) return [];
    if (!isElement) range.selectNode(node);
    const box = (isElement ? node : range).getBoundingClientRect();
    const shown = within(extentOf(box), clip);
    const isBeside = shown.room < room - 1 && shown.top < shown.bottom && box.width > 1;
    if (!isElement) return isBeside ? [shown] : [];
    if (!isBeside && box.height > 0 && node.scrollWidth <= box.width + 1) return [];

    const { display, position, visibility, opacity, overflowX } = getComputedStyle(node);
    const floats = position === "fixed" || (position === "sticky" && box.width > width / 2);
    if (display === "none" || floats || visibility !== "visible" || opacity === "0") return [];
    if (node.matches(PICTURES)) return isBeside ? [shown] : [];
    const clips = overflowX !== "visible" && display !== "contents" && node !== document.body;
    const inside = [...node.childNodes].flatMap((child) => contents(child, clips ? shown : clip, room));
    if (position !== "sticky" || inside.length === 0 || !node.parentElement) return inside;
    // A sticky column may come to be anywhere along its parent.
    return [{ ...within(extentOf(node.parentElement.getBoundingClientRect()), clip), room: shown.room }];
  }
  return {
    list,
    beside: contents(document.body, { room: 0, top: 0, bottom: list.bottom }, list.room),
    over: (width) => contents(document.body, { room: 0, top: 0, bottom: list.top }, list.room + width),
  };
}

/**
 * The `z-index` that is just above the results, and so below the page's suggestions, menus and sticky header.
 * It is that of their outermost stacking context: a tie goes to our element, which comes later in the page.
 * @param {Element} result
 */
export function levelOf(result) {
  let level = 0;
  for (let at = /** @type {Element | null} */ (result); at; at = at.parentElement) {
    level = Number(getComputedStyle(at).zIndex) || level;
  }
  return Math.max(level, 0);
}

/** Their bounding box. @param {Extent[]} extents */
export function boundsOf(extents) {
  return {
    room: Math.min(...extents.map(({ room }) => room)),
    top: Math.min(...extents.map(({ top }) => top)),
    bottom: Math.max(...extents.map(({ bottom }) => bottom)),
  };
}

/**
 * @param {Extent} extent
 * @param {Extent} clip
 */
function within(extent, clip) {
  return {
    room: Math.max(extent.room, clip.room),
    top: Math.max(extent.top, clip.top),
    bottom: Math.min(extent.bottom, clip.bottom),
  };
}

/** The box around the elements of one result. @param {Element[]} parts */
export function boxOf(parts) {
  const [first, ...rest] = parts.map((part) => part.getBoundingClientRect());
  const { left, right, top } = first;
  return { left, right, top, bottom: Math.max(first.bottom, ...rest.map(({ bottom }) => bottom)) };
}
