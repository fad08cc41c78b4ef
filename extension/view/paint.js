/** Colours, and how the engine's own page mirrors the view. */

/** @import {Group, Row} from "./groups.js" */

/**
 * Indexes are those of the latest answer's results.
 * @typedef {object} Paint
 * @property {(string | null)[]} colours For each result, the CSS colour of the group that it most belongs to.
 * @property {number[]} dimmed Those that are filtered out, hidden, or outside the open and ticked groups.
 * @property {number[]} pointed Those of the group under the pointer.
 */

/** As many as can be told apart in a small dot, on light and on dark. They differ in lightness too. */
export const COLOURS = [
  "oklch(0.58 0.18 260)",
  "oklch(0.72 0.17 55)",
  "oklch(0.6 0.15 150)",
  "oklch(0.63 0.21 340)",
  "oklch(0.79 0.12 205)",
  "oklch(0.85 0.16 100)",
];
/** For every further group. */
const GREY = "oklch(0.68 0 0)";

/** @param {Group} cluster */
export function colourOf({ colour }) {
  return colour === undefined ? GREY : COLOURS[colour];
}

/**
 * @param {Row[]} rows
 * @param {Group[]} clusters
 * @param {(row: Row) => boolean} isLit
 * @param {Row[]} pointed
 * @returns {Paint}
 */
export function paintOf(rows, clusters, isLit, pointed) {
  /** @type {Map<string, {degree: number, cluster: Group}>} */
  const primary = new Map();
  for (const cluster of clusters) {
    for (const { key, degree } of cluster.rows) {
      if (degree > (primary.get(key)?.degree ?? -1)) primary.set(key, { degree, cluster });
    }
  }
  const pointedKeys = new Set(pointed.map(({ key }) => key));
  return {
    colours: rows.map(({ key }) => {
      const best = primary.get(key);
      return best ? colourOf(best.cluster) : null;
    }),
    dimmed: rows.filter((row) => !isLit(row)).map(({ index }) => index),
    pointed: rows.filter(({ key }) => pointedKeys.has(key)).map(({ index }) => index),
  };
}
