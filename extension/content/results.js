/** Telling results, and lists of them, apart. */

/** @typedef {import("../reader/index.js").Result} PageResult */

/**
 * Never the opaque link: an engine gives one result a new one each time.
 * @param {{title: string, snippet: string, url?: string | null}} result
 */
export function identity({ url, title, snippet }) {
  return url ?? `${title}\n${snippet}`;
}

/**
 * @param {PageResult[]} results
 * @param {Parameters<typeof identity>[0][]} known
 */
export function notAmong(results, known) {
  const identities = new Set(known.map(identity));
  return results.filter((result) => !identities.has(identity(result)));
}

/**
 * Whether `later` is the list `earlier` with small changes or more at its end.
 * @param {PageResult[]} earlier
 * @param {PageResult[]} later
 */
export function mostlyRemains(earlier, later) {
  return notAmong(earlier, later).length * 2 < earlier.length;
}

/**
 * The hidden site that a result is on, if any. The daemon knows where a site's name begins, but folding
 * should not wait for it.
 * @param {PageResult} result
 * @param {string | null | undefined} answered The site, as the daemon gave it.
 * @param {string[]} hiddenSites
 */
export function hiddenSiteOf({ url, site }, answered, hiddenSites) {
  const host = `.${url ? new URL(url).hostname : site}`;
  return hiddenSites.find((hidden) => (answered ? hidden === answered : host.endsWith(`.${hidden}`)));
}
