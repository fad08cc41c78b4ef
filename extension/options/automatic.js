/** When "Look deeper" runs by itself. */

import { ENGINES } from "../engines/index.js";
import { DAILY_PAGE_LIMIT, DEEPER_CHOICES, writeSettings } from "../settings.js";
import { byId, h, render } from "../view/dom.js";
import { t } from "../view/strings.js";

/** @param {import("../settings.js").Settings} settings */
export function drawAutomatic({ deeper, restingUntil }) {
  const choices = DEEPER_CHOICES.map((when) => {
    const onchange = () => writeSettings({ deeper: when });
    const input = h("input", { type: "radio", name: "deeper", checked: when === deeper, onchange });
    return h("label", { key: when }, input, t(`deeper_${when}`));
  });
  const resting = Object.keys(restingUntil).filter((id) => restingUntil[id] > Date.now());
  render(
    byId("automatic"),
    h("h2", { id: "automatic-title" }, t("deeperQuestion")),
    h("p", { class: "hint" }, `${t("deeperCost")} ${t("optionsDeeperLimit", DAILY_PAGE_LIMIT)}`),
    h("div", { class: "choices", role: "radiogroup", "aria-labelledby": "automatic-title" }, choices),
    h("p", { class: "hint" }, t("deeperNeededExplained")),
    resting.map((id) => h("p", { key: id, class: "hint" }, t("resting", nameOf(id)))),
  );
}

/** An added host that is no known engine has its name for an id. @param {string} id */
function nameOf(id) {
  return ENGINES.find((engine) => engine.id === id)?.name ?? id;
}
