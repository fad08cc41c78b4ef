/** Reads the address that a user pastes. */

import { webAddress } from "../view/web-address.js";

const HOST = /^[\w-]+(\.[\w-]+)*$|^\[[a-f\d:]+\]$/;
const LOCAL_HOST = /^([^.]+|[\d.]+|.+\.(local|localhost|lan|internal|home\.arpa))$/;

/**
 * The addresses that the text may mean, all on one host. Empty if it names no single host.
 * @param {string} pasted An address, with or without scheme, port, path and query.
 * @returns {URL[]}
 */
export function pastedAddresses(pasted) {
  const text = pasted.trim().replace(/^["'<“]+|["'>”]+$/g, "");
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+($|[/?#]))/i.test(text);
  const address = webAddress(hasScheme ? text : `https://${text}`);
  if (!address || !HOST.test(address.hostname)) return [];
  if (hasScheme) return [address];
  // A lone word is more likely an engine's name than a machine's, unless it comes with a port.
  if (!/[.:]/.test(address.host) && address.hostname !== "localhost") return [];
  // A machine on the local network may or may not have a certificate.
  return LOCAL_HOST.test(address.hostname) ? [address, new URL(`http://${text}`)] : [address];
}
