/** The panel's footer: "Look deeper" and its status. Lines that appear here move nothing above them. */

import { DEEPER_CHOICES } from "../settings.js";
import { button } from "../view/controls.js";
import { h } from "../view/dom.js";
import { t } from "../view/strings.js";

/** @import {Deeper, SidebarAction, SidebarState} from "../messages.js" */

/**
 * @param {SidebarState} state
 * @param {(action: SidebarAction) => void} act
 */
export function deeperControls({ answer, engine, deeper }, act) {
  if (!engine || !answer || !deeper) return null;
  const { running, possible, asks, resting, ending, link } = deeper;
  const count = answer.results.length;
  const line = running ? t("reading", count, deeper.goal) : ending && t(`ended_${ending}`, engine.name);
  const control = running
    ? button(t("stop"), () => act({ type: "stop" }), { icon: "stop", look: "outlined" })
    : button(t("lookDeeper"), () => act({ type: "lookDeeper" }), {
        icon: "deeper",
        look: asks ? "outlined" : "filled",
        title: t("lookDeeperExplained"),
      });
  const linkLabel = t(ending === "needsScript" ? "openNextPage" : "openCheck");

  return [
    asks && question(act),
    running && progress(count, deeper),
    h(
      "div",
      { class: "buttons" },
      (running || possible) && control,
      h("p", { class: "ending", role: "status" }, line),
      possible && link && h("a", { href: link, target: "_top" }, linkLabel),
    ),
    resting && h("p", { class: "hint" }, t("resting", engine.name)),
  ];
}

/** @param {(action: SidebarAction) => void} act */
function question(act) {
  const choices = DEEPER_CHOICES.map((when) =>
    h(
      "button",
      {
        type: "button",
        class: `button ${when === "needed" ? "filled" : "outlined"}`,
        title: when === "needed" ? t("deeperNeededExplained") : null,
        onclick: () => act({ type: "setDeeper", when }),
      },
      t(`deeper_${when}`),
    ),
  );
  return h(
    "section",
    { class: "question", "aria-labelledby": "when", "aria-describedby": "cost" },
    h("h2", { id: "when" }, t("deeperQuestion")),
    h("p", { id: "cost", class: "hint" }, t("deeperCost")),
    h("div", { class: "choices" }, choices),
  );
}

/**
 * @param {number} count
 * @param {Deeper} deeper
 */
export function progress(count, deeper) {
  const read = Math.min(count, deeper.goal);
  return h("div", {
    class: "progress",
    role: "progressbar",
    "aria-label": t("lookDeeper"),
    "aria-valuenow": read,
    "aria-valuemax": deeper.goal,
    style: { "--done": `${(100 * read) / deeper.goal}%` },
  });
}
