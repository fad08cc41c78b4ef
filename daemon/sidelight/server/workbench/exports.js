/** Saving an answer as a file. */

import { request } from "./daemon.js";
import { showProblem } from "./dialogs.js";
import { button, h, saveFile, t } from "./shared.js";

/** @import {Answer} from "./shared.js" */

const EXPORTS = [
  { format: "json", label: "JSON", suffix: ".json" },
  { format: "csv", label: "CSV", suffix: ".csv" },
  { format: "markdown", label: "Markdown", suffix: ".md" },
];

/**
 * @param {Answer | null} answer With none, the buttons are off.
 * @param {() => Promise<boolean>} isCurrent
 */
export function exportButtons(answer, isCurrent) {
  /** @param {typeof EXPORTS[number]} kind */
  const save = async ({ format, suffix }) => {
    if (!answer || !(await isCurrent())) return;
    const file = await (await request("POST", `/v1/export?format=${format}`, answer)).blob();
    const name = answer.query.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").slice(0, 50) || "sidelight";
    saveFile(file, `${name}${suffix}`);
  };
  return h(
    "div",
    { class: "exports", role: "group", "aria-label": t("workbenchExport") },
    h("span", { class: "hint", "aria-hidden": true }, t("workbenchExport")),
    EXPORTS.map((kind) => button(kind.label, () => save(kind).catch(showProblem), { disabled: !answer })),
  );
}
