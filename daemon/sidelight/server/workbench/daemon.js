/** Requests to the daemon. A failure is thrown as an error whose message is fit to show. */

import { t } from "./shared.js";

/** Once the daemon has gone, nothing more is sent: another program may take its port. */
let gone = false;
/** A reload cuts off the requests under way, which says nothing of the daemon. */
let leaving = false;
addEventListener("beforeunload", () => {
  leaving = true;
});

/** Trades the address's one-time code for a token, which lasts as long as the tab. */
export async function signIn() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code) {
    history.replaceState(null, "", location.pathname);
    const { token } = await ask("POST", "/v1/session", { code });
    sessionStorage.setItem("token", token);
  }
  if (!sessionStorage.getItem("token")) throw new Error(t("workbenchSignedOut"));
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body] A file, or else what is sent as JSON.
 */
export async function request(method, path, body) {
  if (gone) throw new Error(t("workbenchNoDaemon"));
  const response = await fetch(path, {
    method,
    headers: { Authorization: `Bearer ${sessionStorage.getItem("token")}` },
    body: body instanceof Blob ? body : JSON.stringify(body),
  }).catch(() => {
    gone = true;
    if (!leaving) sessionStorage.clear();
    throw new Error(t("workbenchNoDaemon"));
  });
  // A search may have gone already, from the sidebar or by expiry.
  const mayBeGone = method !== "POST" && path.startsWith("/v1/searches/");
  if (response.ok || (mayBeGone && response.status === 404)) return response;
  if (response.status === 401) throw new Error(t("workbenchSignedOut"));
  const refusal = await response.json();
  throw new Error(refusal.error, { cause: refusal });
}

/** @type {(...what: Parameters<typeof request>) => Promise<any>} */
export const ask = async (...what) => (await request(...what)).json();

/** @param {string} search A stored search's id. */
export async function exists(search) {
  return (await request("GET", `/v1/searches/${encodeURIComponent(search)}`)).ok;
}

/**
 * Runs `work` when asked, but one run at a time: asks that come during a run lead to one more. `work` is
 * given a way to tell that it has been overtaken.
 * @param {(overtaken: () => boolean) => Promise<void>} work It must not throw.
 */
export function oneAtATime(work) {
  let running = false;
  let asked = false;
  return async () => {
    asked = true;
    if (running) return;
    running = true;
    while (asked) {
      asked = false;
      await work(() => asked);
    }
    running = false;
  };
}
