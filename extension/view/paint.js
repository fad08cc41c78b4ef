/** Colours, and how the engine's own page mirrors the view. */

/** @import {Group, Row} from "./groups.js" */

/**
 * Each counts in the results of the latest answer.
 * @typedef {object} Paint
 * @property {(string | null)[]} colours For each result, the CSS colour of the group that it most belongs to.
 * @property {number[]} dimmed Those that are filtered out, hidden, or outside the open and ticked groups.
 * @property {number[]} pointed Those of the group under the pointer.
 */

const HUES = [258, 55, 150, 330, 205, 95, 25, 295, 180, 125, 0, 232];
const NEXT_ROUND_DEGREES = 13;

/** @param {Group} cluster */
export function hue({ colour = 0 }) {
  return HUES[colour % HUES.length] + NEXT_ROUND_DEGREES * Math.floor(colour / HUES.length);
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
  const homes = new Map();
  for (const cluster of clusters) {
    for (const { key, degree } of cluster.rows) {
      if (degree > (homes.get(key)?.degree ?? -1)) homes.set(key, { degree, cluster });
    }
  }
  const pointedKeys = new Set(pointed.map(({ key }) => key));
  return {
    colours: rows.map(({ key }) => {
      const home = homes.get(key);
      return home ? `oklch(68% 0.14 ${hue(home.cluster)})` : null;
    }),
    dimmed: rows.filter((row) => !isLit(row)).map(({ index }) => index),
    pointed: rows.filter(({ key }) => pointedKeys.has(key)).map(({ index }) => index),
  };
}
