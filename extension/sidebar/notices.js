/** What the panel says when there is no answer, or something is wrong. */

import { button, warningBox, withCode } from "../view/controls.js";
import { h } from "../view/dom.js";
import { t } from "../view/strings.js";

/** @import {Problem, SidebarAction, SidebarState} from "../messages.js" */

/** Problems whose detail comes from Sidelight itself, and is itself the advice. */
const DETAILED = ["notStarted", "refused"];

/**
 * The status or problem that is shown while there is no answer.
 * @param {SidebarState} state
 * @param {(action: SidebarAction) => void} act
 */
export function messages({ status, problem, answer }, act) {
  if (answer) return null;
  if (problem) return problemCallout(problem, act);
  if (status === "ready") return null;
  return h(
    "div",
    { key: "status", class: "status" },
    h("h2", {}, t(`status_${status}`)),
    status !== "working" && h("p", { class: "hint" }, t(`status_${status}_more`)),
  );
}

/**
 * A problem that comes with an answer is shown below it, so that the layout does not shift.
 * @param {SidebarState} state
 * @param {(action: SidebarAction) => void} act
 */
export function trouble({ problem, answer, modelNotice }, act) {
  if (!answer) return null;
  if (problem) return problemCallout(problem, act);
  if (answer.warning) return warningBox([h("p", {}, withCode(answer.warning))]);
  if (!modelNotice) return null;
  const advice = withCode(t(`model_${modelNotice.cause}`, modelNotice.command));
  return warningBox([h("p", {}, advice)], () => act({ type: "dismissModelNotice" }));
}

/**
 * @param {Problem} problem
 * @param {(action: SidebarAction) => void} act
 */
export function problemCallout({ kind, detail, forgetting }, act) {
  return warningBox([
    h("h2", {}, t(`problem_${kind}`)),
    forgetting && h("p", {}, t("notForgotten")),
    h("p", {}, withCode(DETAILED.includes(kind) ? detail : t(`problem_${kind}_mend`))),
    detail && !DETAILED.includes(kind) && h("p", { class: "hint" }, t("browserSays", detail)),
    h(
      "div",
      { class: "buttons" },
      kind === "noPermission" &&
        button(t("openOptions"), () => act({ type: "openOptions" }), { look: "filled" }),
      kind !== "slow" && button(t("retry"), () => act({ type: "retry" }), { look: "outlined" }),
    ),
  ]);
}
