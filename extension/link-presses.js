/** Tells when the user follows a link, in this tab or in another. */

const MIDDLE_BUTTON = 1;

/**
 * A link's context menu may or may not be used to open it. Only the background sees the new tab that follows,
 * so such a press is reported as uncertain.
 * @param {EventTarget} root
 * @param {(link: Element, isCertain: boolean) => void} onPress
 */
export function watchLinkPresses(root, onPress) {
  /** @param {Event} event */
  function report(event) {
    const link = event.target instanceof Element && event.target.closest("a[href]");
    // A click that the page's script makes up is not the user's.
    if (!link || !event.isTrusted) return;
    if (event.type === "auxclick" && /** @type {MouseEvent} */ (event).button !== MIDDLE_BUTTON) return;
    onPress(link, event.type !== "contextmenu");
  }
  for (const type of ["click", "auxclick", "contextmenu"]) {
    root.addEventListener(type, report, { capture: true });
  }
}
