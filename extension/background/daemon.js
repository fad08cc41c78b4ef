/** HTTP to the daemon. Both browsers bar pages and frames from loopback, so only the background calls it. */

import { ProblemError } from "../messages.js";
import { daemonAddress, discardAddress } from "./host.js";

const LOOPBACK = "http://127.0.0.1";
const TIMEOUT_MS = 60_000;

/**
 * Every route is idempotent, so a request to a daemon that has just exited is retried once.
 * @param {"GET" | "POST" | "PUT" | "DELETE"} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function callDaemon(method, path, body) {
  const reply = (await attempt(method, path, body)) ?? (await attempt(method, path, body));
  if (!reply) {
    const permitted = await chrome.permissions.contains({ origins: [`${LOOPBACK}/*`] });
    throw new ProblemError(permitted ? "unreachable" : "noPermission");
  }
  if (reply.error) throw new ProblemError("refused", reply.error);
  return reply;
}

/**
 * Null if the port is closed, or is now another program's.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
async function attempt(method, path, body) {
  const address = await daemonAddress();
  try {
    const response = await fetch(`${LOOPBACK}:${address.port}${path}`, {
      method,
      headers: { Authorization: `Bearer ${address.token}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
      cache: "no-store",
      credentials: "omit",
      redirect: "error",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    // The search may be deleted already: by this request's first try, in the workbench, or by expiry.
    if (response.status === 404 && path.startsWith("/v1/searches/")) {
      return { missing: true, forgotten: (await response.json()).forgotten };
    }
    if (response.status !== 401) return await response.json();
  } catch (error) {
    // A frozen daemon gets no second try. Anything else is no connection, or a reply that is not JSON.
    if (error instanceof DOMException && error.name === "TimeoutError") throw new ProblemError("unreachable");
  }
  await discardAddress(address);
  return null;
}
