/** The sidebar as a tab or a chip: a button that opens it, and the one thing most worth saying or doing. */

import { icon } from "../view/controls.js";
import { h } from "../view/dom.js";
import { contents } from "../view/kinds.js";
import { t } from "../view/strings.js";
import { progress } from "./deeper.js";
import { logo } from "./header.js";

/** @import {SidebarAction, SidebarState} from "../messages.js" */
/** @import {IconName} from "../view/controls.js" */

/**
 * @param {SidebarState} state
 * @param {(action: SidebarAction) => void} act
 */
export function slim(state, act) {
  const { label, type = "open", symbol, title } = offer(state);
  const opening = t("openSidebar");
  return h(
    "div",
    { class: state.deeper?.asks ? "slim asking" : "slim" },
    h(
      "h1",
      {},
      h(
        "button",
        { type: "button", title: opening, "aria-label": opening, onclick: () => act({ type: "open" }) },
        logo(),
      ),
    ),
    h(
      "button",
      { type: "button", class: "offer", title, onclick: () => act({ type }) },
      symbol && icon(symbol),
      h("span", { class: "label" }, label),
    ),
    state.deeper?.running && progress(state.answer?.results.length ?? 0, state.deeper),
  );
}

/**
 * @param {SidebarState} state
 * @returns {{label: string, type?: "open" | "stop" | "lookDeeper", symbol?: IconName, title?: string}}
 */
function offer({ status, problem, answer, deeper, engine, hiddenSites }) {
  if (problem) return { label: t("needsAttention"), symbol: "warning", title: t(`problem_${problem.kind}`) };
  if (deeper?.running)
    return { label: t("stopAt", answer?.results.length ?? 0), type: "stop", symbol: "stop" };
  if (!answer) return { label: t(`status_${status}`) };
  if (answer.warning) return { label: t("notSaved"), symbol: "warning", title: answer.warning };
  const results = answer.results.map((result) =>
    hiddenSites.includes(result.site ?? "") ? { ...result, kind: null } : result,
  );
  const summary = contents({ ...answer, results });
  if (summary) return { label: summary, title: summary };
  if (deeper?.asks) return { label: t("deeperQuestionShort"), title: t("deeperQuestion") };
  if (engine && deeper?.ending && deeper.ending !== "stopped") {
    return { label: t("readingEnded"), title: t(`ended_${deeper.ending}`, engine.name) };
  }
  if (!deeper?.possible) return { label: t("noGroupsShort") };
  return { label: t("lookDeeper"), type: "lookDeeper", symbol: "deeper", title: t("lookDeeperExplained") };
}
