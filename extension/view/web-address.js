/** The one check that text is a web address. Nothing else becomes a link, or is requested. */

/**
 * @param {string | null | undefined} text
 * @param {URL} [base]
 * @returns {URL | null} Only ever an http(s) address.
 */
export function webAddress(text, base) {
  const address = text ? URL.parse(text, base) : null;
  return address && /^https?:$/.test(address.protocol) ? address : null;
}

/**
 * The host of a saved page, for which the engine may have shown only a site.
 * @param {{url: string | null, site: string | null}} page
 */
export function hostOf({ url, site }) {
  return webAddress(url)?.hostname ?? site;
}
