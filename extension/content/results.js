/** Comparing results, and lists of them. */

/** @typedef {import("../reader/index.js").Result} PageResult */

/**
 * Equal for two readings of one result. An opaque redirect is not used, since it changes with each page load.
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
 * Read from the page, since folding a hidden site's result should not wait for the daemon.
 * @param {PageResult} result
 */
export function hostOf({ url, site }) {
  return url ? new URL(url).hostname.replace(/\.$/, "") : site;
}
