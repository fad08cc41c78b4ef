/** Each cluster as a tile with an area for its count, and its sub-topics as tiles inside it. */

import { h, hue, numeral, stories, t } from "./shared.js";
import { squarify } from "./squarify.js";

/** @import {AnswerView, Group} from "./shared.js" */
/** @import {Box} from "./squarify.js" */

const HEIGHT = 400;
// A heading's room is reckoned from these, and CSS cuts short one that needs more.
const [LETTER, LINE, PADDING] = [8, 20, 8];
const GAP = 3;
const SMALLEST_PART = { width: 76, height: 46 };

/**
 * @param {AnswerView} view
 * @param {Group[]} clusters
 * @param {number} width
 */
export function treemap(view, clusters, width) {
  const tiles = laidOut(clusters, width, HEIGHT).map(({ group, count, box }) =>
    tile(view, group, count, box),
  );
  return h(
    "figure",
    {},
    h("figcaption", {}, t("workbenchTreemap"), " ", h("span", { class: "hint" }, t("workbenchTreemapHint"))),
    h("div", { class: "treemap", style: { height: `${HEIGHT}px` } }, tiles),
  );
}

/**
 * @param {AnswerView} view
 * @param {Group} cluster
 * @param {number} count
 * @param {Box} box
 */
function tile(view, cluster, count, box) {
  const { key, label, parts } = cluster;
  const lines = Math.min(
    3,
    Math.ceil((`${label} ${count}`.length * LETTER) / Math.max(box.width - 2 * PADDING, 1)),
  );
  const heading = lines * LINE + PADDING;
  const inner = partsThatFit(parts, box.width - 2 * GAP, box.height - heading - 2 * GAP).map((part) =>
    tileButton(view, part.group, part.count, {
      class: "part",
      style: placed({ ...part.box, x: part.box.x + GAP / 2, y: part.box.y + heading }),
      onclick: () => view.reveal(key, part.group.key),
    }),
  );
  return h(
    "div",
    { key, class: "tile", style: { ...placed(box), "--hue": hue(cluster), "--lines": lines } },
    tileButton(view, cluster, count, { class: "whole", onclick: () => view.reveal(key) }),
    inner,
  );
}

/**
 * @param {Group[]} groups
 * @param {number} width
 * @param {number} height
 */
function laidOut(groups, width, height) {
  const sized = groups
    .map((group) => ({ group, count: stories(group.rows).length }))
    .sort((a, b) => b.count - a.count);
  const boxes = squarify(
    sized.map(({ count }) => count),
    width,
    height,
  );
  return sized.map((item, position) => ({ ...item, box: boxes[position] }));
}

/**
 * As many of the parts as leave each one room for its label.
 * @param {Group[]} parts
 * @param {number} width
 * @param {number} height
 */
function partsThatFit(parts, width, height) {
  /** @param {{width: number, height: number}} box */
  const legible = (box) => box.width >= SMALLEST_PART.width && box.height >= SMALLEST_PART.height;
  for (let count = parts.length; count > 0 && legible({ width, height }); count--) {
    const tiles = laidOut(parts.slice(0, count), width, height);
    if (tiles.every(({ box }) => legible(box))) return tiles;
  }
  return [];
}

/**
 * @param {AnswerView} view
 * @param {Group} group
 * @param {number} count
 * @param {object} props
 */
function tileButton(view, { key, label }, count, props) {
  return h(
    "button",
    { key, type: "button", title: `${label} (${count})`, "aria-current": view.open.has(key), ...props },
    h("span", {}, label, " ", h("span", { class: "count" }, numeral(count))),
  );
}

/** @param {Box} box */
function placed({ x, y, width, height }) {
  return {
    "inset-inline-start": `${x + GAP / 2}px`,
    top: `${y + GAP / 2}px`,
    width: `${Math.max(1, width - GAP)}px`,
    height: `${Math.max(1, height - GAP)}px`,
  };
}
