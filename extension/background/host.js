/** The native host, which starts the daemon and returns its port and token. */

import { ProblemError } from "../messages.js";
import { profileId } from "./profile.js";

const HOST = "org.sidelight.host";
const { version } = chrome.runtime.getManifest();

/** @typedef {{port: number, token: string}} Address */

/** @type {{channel: chrome.runtime.Port, address: Promise<Address>} | null} */
let connection = null;

/**
 * The host lives as long as the daemon, so the token is never sent to a port that another program has taken.
 * @returns {Promise<Address>}
 */
export async function daemonAddress() {
  const profile = await profileId;
  if (!connection) {
    const channel = chrome.runtime.connectNative(HOST);
    channel.onDisconnect.addListener(() => drop(channel));
    const address = exchange(channel, { type: "connect", version, profile });
    address.catch(() => drop(channel));
    connection = { channel, address };
  }
  return connection.address;
}

/**
 * Makes the next request ask the host again, unless another request has already done so.
 * @param {Address} address
 */
export async function discardAddress(address) {
  const current = connection;
  if (current && (await current.address) === address) drop(current.channel);
}

/** @returns {Promise<string>} */
export async function workbenchAddress() {
  return (await askNewHost({ type: "workbench" })).url;
}

/** Goes through the native host, which can reach a running daemon without starting a stopped one. */
export async function dropPrivateSearches() {
  const message = { type: "dropPrivate", profile: await profileId };
  // A daemon with a read-only folder is known only to the host that started it.
  if (connection) connection.channel.postMessage(message);
  else await askNewHost(message);
}

/** @param {object} message */
async function askNewHost(message) {
  const channel = chrome.runtime.connectNative(HOST);
  try {
    return await exchange(channel, message);
  } finally {
    channel.disconnect();
  }
}

/** @param {chrome.runtime.Port} channel */
function drop(channel) {
  // Chromium logs a disconnection's error unless it is read.
  void chrome.runtime.lastError;
  channel.disconnect();
  if (connection?.channel === channel) connection = null;
}

/**
 * @param {chrome.runtime.Port & {error?: Error}} channel Firefox gives the error there.
 * @param {object} message
 * @returns {Promise<any>}
 */
function exchange(channel, message) {
  return new Promise((resolve, reject) => {
    channel.onMessage.addListener((reply) =>
      reply.error ? reject(new ProblemError("notStarted", reply.error)) : resolve(reply),
    );
    channel.onDisconnect.addListener(() =>
      reject(new ProblemError("notInstalled", (channel.error ?? chrome.runtime.lastError)?.message)),
    );
    channel.postMessage(message);
  });
}
