/** Where each cluster's members lie along the ranks. A taller mark is a higher degree of membership. */

import { colourOf, h, t } from "./shared.js";

/** @import {AnswerView, Group} from "./shared.js" */

/**
 * @param {AnswerView} view
 * @param {Group[]} clusters
 */
export function rankStrip(view, clusters) {
  const last = (view.answer?.results ?? []).reduce((most, { rank }) => Math.max(most, rank), 1);
  // In ranks, but never too thin to see.
  const markWidth = Math.max(0.7, last / 500);

  /** @param {Group} cluster */
  const lane = (cluster) => {
    const { key, label, rows } = cluster;
    const marks = rows.map(({ result, degree }) => {
      const height = 0.3 + 0.7 * degree;
      return `M${result.rank - 0.5} ${(1 - height) / 2}v${height}`;
    });
    const ranks = rows.map(({ result }) => result.rank).sort((a, b) => a - b);
    const summary = t("workbenchLane", label, ranks[0], ranks[ranks.length - 1]);
    return h(
      "button",
      {
        key,
        type: "button",
        class: "lane",
        style: { "--colour": colourOf(cluster) },
        title: summary,
        "aria-label": summary,
        "aria-current": view.open.has(key),
        onclick: () => view.reveal(key),
      },
      h("span", { class: "label" }, label),
      h(
        "svg",
        { viewBox: `0 0 ${last} 1`, preserveAspectRatio: "none", "aria-hidden": true },
        h("path", { d: marks.join(""), "stroke-width": markWidth }),
      ),
    );
  };
  const ticks = [1, Math.ceil(last / 2), last].map((rank) => h("span", {}, t("rank", rank)));
  return h(
    "figure",
    {},
    h("figcaption", {}, t("workbenchStrip"), " ", h("span", { class: "hint" }, t("workbenchStripHint"))),
    h(
      "div",
      { class: "strip" },
      clusters.map(lane),
      h("div", { class: "axis hint", "aria-hidden": true }, ticks),
    ),
  );
}
