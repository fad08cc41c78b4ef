/** Tells when the user follows a link, in this tab or in another. */

const MIDDLE_BUTTON = 1;

/**
 * A link's context menu may or may not be used to open it. Only the background sees the new tab that follows,
 * so such a press is reported as uncertain.
 * @param {GlobalEventHandlers} root
 * @param {(link: HTMLElement, isCertain: boolean, event: MouseEvent) => void} onPress
 */
export function watchLinkPresses(root, onPress) {
  /** @param {MouseEvent} event */
  function report(event) {
    const link = event.target instanceof Element && event.target.closest("a[href]");
    // A click that the page's script makes up is not the user's.
    if (!(link instanceof HTMLElement) || !event.isTrusted) return;
    if (event.type === "auxclick" && event.button !== MIDDLE_BUTTON) return;
    onPress(link, event.type !== "contextmenu", event);
  }
  for (const type of /** @type {const} */ (["click", "auxclick", "contextmenu"])) {
    root.addEventListener(type, report, { capture: true });
  }
}
