/** Colours, and how the engine's own page mirrors the view. */

/** @import {Group, Row} from "./groups.js" */

/**
 * Each counts in the results of the latest answer.
 * @typedef {object} Paint
 * @property {(string | null)[]} colours For each result, the CSS colour of the group that it most belongs to.
 * @property {number[]} dimmed Those that are filtered out, hidden, or outside the open and ticked groups.
 * @property {number[]} pointed Those of the group under the pointer.
 */

/** About as many hues as the eye tells apart. Each further round of them is turned, and darker or lighter. */
const HUES = [258, 55, 150, 330, 200, 100, 20];
const LIGHTNESSES = [0.68, 0.52, 0.82];
const NEXT_ROUND_DEGREES = 25;

/** @param {Group} cluster */
export function colourOf({ colour = 0 }) {
  const round = Math.floor(colour / HUES.length);
  const hue = (HUES[colour % HUES.length] + NEXT_ROUND_DEGREES * round) % 360;
  return `oklch(${LIGHTNESSES[round % LIGHTNESSES.length]} 0.14 ${hue})`;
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
      return home ? colourOf(home.cluster) : null;
    }),
    dimmed: rows.filter((row) => !isLit(row)).map(({ index }) => index),
    pointed: rows.filter(({ key }) => pointedKeys.has(key)).map(({ index }) => index),
  };
}
