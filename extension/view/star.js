import { icon } from "./controls.js";
import { h } from "./dom.js";
import { t } from "./strings.js";

/**
 * @param {string} title The page's.
 * @param {boolean} isStarred
 * @param {() => unknown} toggle
 */
export function starButton(title, isStarred, toggle) {
  return h(
    "button",
    {
      type: "button",
      class: "icon-button star",
      title: t("starExplained"),
      "aria-label": t("star", title),
      "aria-pressed": isStarred,
      onclick: toggle,
    },
    icon("star"),
  );
}
