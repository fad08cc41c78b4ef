/** Each cluster as a tile with an area for its count, and its sub-topics as tiles inside it. */

import { colourOf, h, numeral, stories, t } from "./shared.js";
import { squarify } from "./squarify.js";

/** @import {AnswerView, Group} from "./shared.js" */
/** @import {Box} from "./squarify.js" */

const HEIGHT = 400;
const [LINE, PADDING, GAP] = [18, 6, 3];
/** Tiles come out about this much wider than high, as their labels are. */
const WIDENING = 2.2;
const FONTS = { whole: "600 14px system-ui", small: "12px system-ui" };

const ruler = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(0, 0).getContext("2d"));
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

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
  const counted = `${label} ${numeral(count)}`;
  const font = Object.values(FONTS).find((font) => textHeight(counted, box, font) <= box.height);
  const heading = font ? textHeight(counted, box, font) : box.height;
  // A small tile gives up its count first, and then its label.
  const short = textHeight(label, box, FONTS.small) <= box.height ? label : numeral(count);
  const inner = partsThatFit(parts, box.width - 2 * GAP, box.height - heading - GAP).map((part) =>
    tileButton(
      view,
      part.group,
      part.count,
      { font: FONTS.small },
      {
        class: "part",
        style: placed({ ...part.box, x: part.box.x + GAP / 2, y: part.box.y + heading - GAP }),
        onclick: () => view.reveal(key, part.group.key),
      },
    ),
  );
  return h(
    "div",
    { key, class: "tile", style: { ...placed(box), "--colour": colourOf(cluster) } },
    tileButton(view, cluster, count, font ? { font } : { font: FONTS.small, short }, {
      class: "whole",
      onclick: () => view.reveal(key),
    }),
    inner,
  );
}

/**
 * The height that a tile needs for its text. It is infinite if a word would be cut short.
 * @param {string} text
 * @param {Box} box
 * @param {string} font
 */
function textHeight(text, box, font) {
  const room = box.width - GAP - 2 * PADDING;
  const pieces = [...segmenter.segment(text)].map(({ segment }) => segment);
  ruler.font = font;
  let [lines, line] = [1, ""];
  for (const piece of pieces) {
    if (ruler.measureText(piece).width > room) return Number.POSITIVE_INFINITY;
    const fits = ruler.measureText((line + piece).trimEnd()).width <= room;
    [lines, line] = fits ? [lines, line + piece] : [lines + 1, piece];
  }
  return lines * LINE + PADDING + GAP;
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
    width / WIDENING,
    height,
  ).map((box) => ({ ...box, x: box.x * WIDENING, width: box.width * WIDENING }));
  return sized.map((item, position) => ({ ...item, box: boxes[position] }));
}

/**
 * As many of the parts as leave each one room for its label.
 * @param {Group[]} parts
 * @param {number} width
 * @param {number} height
 */
function partsThatFit(parts, width, height) {
  for (let length = parts.length; length > 0 && width > 0 && height > LINE; length--) {
    const tiles = laidOut(parts.slice(0, length), width, height);
    if (
      tiles.every(
        ({ group, count, box }) =>
          textHeight(`${group.label} ${numeral(count)}`, box, FONTS.small) <= box.height,
      )
    )
      return tiles;
  }
  return [];
}

/**
 * @param {AnswerView} view
 * @param {Group} group
 * @param {number} count
 * @param {{font: string, short?: string}} text `short` stands in for label and count.
 * @param {object} props
 */
function tileButton(view, { key, label }, count, { font, short }, props) {
  const title = `${label} ${numeral(count)}`;
  return h(
    "button",
    { key, type: "button", title, "aria-label": title, "aria-current": view.open.has(key), ...props },
    h(
      "span",
      { style: { font, "line-height": `${LINE}px` } },
      short ?? [`${label} `, h("span", { class: "count" }, numeral(count))],
    ),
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
