/** Makes a double-click on a control count as one click. */

const CONTROLS =
  "a[href], button, label, select, summary, input:is([type=checkbox], [type=radio], [type=range])";
const TEXT_FIELDS = "textarea, input:not([type=checkbox], [type=radio], [type=range])";

/**
 * Many controls remove themselves, or change what they do, on the first click. The second click of a
 * double-click would then press whatever has moved under the pointer. Call this once for each page.
 */
export function ignoreRepeatClicks() {
  // Menus open and sliders move on `mousedown`, before there is a click.
  for (const type of /** @type {const} */ (["mousedown", "click"])) {
    addEventListener(type, dropRepeatClick, { capture: true });
  }
}

/** @param {MouseEvent} event `detail` counts the quick clicks at one spot. */
function dropRepeatClick(event) {
  const { detail, target } = event;
  if (detail < 2 || !(target instanceof Element)) return;
  // A double-click still selects a word, also in a field inside its label.
  if (target.matches(TEXT_FIELDS) || !target.closest(CONTROLS)) return;
  event.preventDefault();
  event.stopPropagation();
}
