/** Noticing that the history has changed, and keeping the daemon running for as long as this tab is open. */

import { ask, request } from "./daemon.js";
import { callout } from "./dialogs.js";
import { byId, render } from "./shared.js";

// Searches come and go in other tabs, by command and by age.
const POLL_MS = 2000;

/** @param {() => unknown} onChange */
export function watchHistory(onChange) {
  /** @type {string | null} */
  let known = null;
  const poll = async () => {
    try {
      const { revision } = await ask("GET", "/v1/history");
      render(byId("history-trouble"));
      if (revision !== known) onChange();
      known = revision;
    } catch (error) {
      render(byId("history-trouble"), callout(error));
    }
  };
  let isHolding = false;
  const check = () => {
    if (!document.hidden) return poll();
    // A browser allows six connections to a host, so one tab holds the request for all of them.
    if (!isHolding) navigator.locks.request("keep running", holdRequestOpen).catch(() => {});
    isHolding = true;
  };
  document.addEventListener("visibilitychange", check);
  setInterval(check, POLL_MS);
  check();
}

/** A hidden tab's timers may be frozen, so it cannot poll. Ends when the daemon has been told to stop. */
async function holdRequestOpen() {
  for (;;) {
    const isStopping = await request("GET", "/v1/watch?stay=true", undefined, { mayBreakOff: true }).then(
      () => true,
      () => false,
    );
    if (isStopping) return;
    // Browsers end a request after some minutes, or when the network changes. This throws if the daemon has gone.
    await ask("GET", "/v1/status");
  }
}
