/**
 * Redraws, and scrolls so that an anchor element stays at the same place on the screen. The anchor is the
 * element under the pointer, or else the focused one, or else the first visible open group or result.
 * @param {HTMLElement} scroller
 * @param {() => void} redraw
 */
export function withScrollAnchor(scroller, redraw) {
  const { top, bottom } = scroller.getBoundingClientRect();
  const anchors = [
    ...scroller.querySelectorAll(":is(.result, .group-row, .chip):hover"),
    ...scroller.querySelectorAll(":focus"),
    ...scroller.querySelectorAll(".opener[aria-expanded=true], :is(.group-body, .chosen) .result"),
    ...(scroller.scrollTop > 0 ? scroller.querySelectorAll(".result, .group-row, .chip") : []),
  ]
    .map((element) => ({ element, box: element.getBoundingClientRect() }))
    .filter(({ box }) => box.bottom > top && box.top < bottom);
  redraw();
  const anchor = anchors.find(({ element }) => element.isConnected);
  if (anchor) scroller.scrollTop += anchor.element.getBoundingClientRect().top - anchor.box.top;
}

/** Knows how far an element is scrolled even while it is hidden, and scrolls it once it can be. */
export class Scrolling {
  top = 0;
  #isDue = false;

  /**
   * @param {HTMLElement} scroller
   * @param {() => void} onScrolled
   */
  constructor(scroller, onScrolled) {
    this.scroller = scroller;
    scroller.addEventListener("scrollend", () => {
      if (this.#isDue || !scroller.checkVisibility()) return;
      this.top = scroller.scrollTop;
      onScrolled();
    });
  }

  /** @param {number} top */
  returnTo(top) {
    this.top = top;
    this.#isDue = true;
  }

  /** To be called when the content is drawn. */
  resume() {
    if (!this.#isDue || !this.scroller.checkVisibility()) return;
    this.scroller.scrollTop = this.top;
    this.#isDue = false;
  }
}
