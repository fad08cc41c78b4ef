/** Watches the page for changes, and throttles the reading that follows them. */

const FIRST_DELAY_MS = 10;
// On a page that keeps changing, reading takes about this share of the main thread's time.
const DUTY_CYCLE = 0.1;
// One slow reading must not leave later changes unseen for long.
export const LONGEST_REST_MS = 1000;

/**
 * Calls `read` once the page is parsed, and again after its content or address changes.
 * @param {() => void} read
 */
export function watchPage(read) {
  let waiting = false;
  let restUntil = 0;

  function readNow() {
    waiting = false;
    const start = performance.now();
    read();
    const end = performance.now();
    restUntil = Math.min(start + (end - start) / DUTY_CYCLE, end + LONGEST_REST_MS);
  }

  function readSoon() {
    if (waiting) return;
    waiting = true;
    setTimeout(readNow, Math.max(FIRST_DELAY_MS, restUntil - performance.now()));
  }

  function begin() {
    new MutationObserver(readSoon).observe(document, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ["href", "disabled", "hidden"],
    });
    // Engines switch theme by an attribute of the root or the body.
    for (const element of document.querySelectorAll("html, body")) {
      new MutationObserver(readSoon).observe(element, { attributes: true });
    }
    addEventListener("popstate", readSoon);
    window.navigation?.addEventListener("currententrychange", readSoon);
    readNow();
  }

  if (document.readyState === "loading") document.addEventListener("readystatechange", begin, { once: true });
  else begin();
}
