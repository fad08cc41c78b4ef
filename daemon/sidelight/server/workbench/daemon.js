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
 * @param {{signal?: AbortSignal, mayBreakOff?: boolean}} [options] `mayBreakOff` is for a request that is held
 * open, whose failure does not mean that the daemon has gone.
 */
export async function request(method, path, body, { signal, mayBreakOff } = {}) {
  if (gone) throw new Error(t("workbenchNoDaemon"));
  const content = body instanceof Blob ? body : JSON.stringify(body);
  // The daemon refuses such a body unread, which a browser may report as a lost connection.
  if (content && new Blob([content]).size > maxBodyBytes(path)) throw tooLarge();
  const response = await fetch(path, {
    method,
    headers: { Authorization: `Bearer ${sessionStorage.getItem("token")}` },
    body: content,
    signal,
  }).catch((error) => {
    if (signal?.aborted || mayBreakOff) throw error;
    gone = true;
    if (!leaving) sessionStorage.clear();
    throw new Error(t("workbenchNoDaemon"));
  });
  // A search may have gone already, from the sidebar or by expiry.
  const mayBeGone = method !== "POST" && path.startsWith("/v1/searches/");
  if (response.ok || (mayBeGone && response.status === 404)) return response;
  if (response.status === 401) throw new Error(t("workbenchSignedOut"));
  // What the HTTP library refuses by itself comes as plain text.
  const refusal = await response.json().catch(() => ({ error: t("workbenchFailed", response.status) }));
  throw refusal.too_large ? tooLarge() : new Error(refusal.error, { cause: refusal });
}

/**
 * As in server/service.py.
 * @param {string} path
 */
function maxBodyBytes(path) {
  return (path.startsWith("/v1/export") ? 48 : 16) * 2 ** 20;
}

function tooLarge() {
  return new Error(t("workbenchTooLarge"), { cause: { too_large: true } });
}

/** @type {(...what: Parameters<typeof request>) => Promise<any>} */
export const ask = async (...what) => (await request(...what)).json();

/**
 * Changes when a page joins the search. Null if the search is no longer stored.
 * @param {string} search Its id.
 * @returns {Promise<number | null>}
 */
export async function revisionOf(search) {
  return (await ask("GET", `/v1/searches/${encodeURIComponent(search)}`)).revision ?? null;
}
