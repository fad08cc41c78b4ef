/** Saving an answer, or a list of opened or starred pages, as a file. */

import { request } from "./daemon.js";
import { showProblem } from "./dialogs.js";
import { pathOf } from "./past-question.js";
import { button, h, saveFile, t } from "./shared.js";

/** @import {Question} from "./past-question.js" */
/** @import {Answer} from "./shared.js" */
/** @typedef {{format: string, label: string, suffix: string}} Format */

const JSON_FORMAT = { format: "json", label: "JSON", suffix: ".json" };
const CSV = { format: "csv", label: "CSV", suffix: ".csv" };
const MARKDOWN = { format: "markdown", label: "Markdown", suffix: ".md" };

/**
 * @param {Answer | null} answer With none, the buttons are off.
 * @param {() => Promise<boolean>} isCurrent
 */
export function exportButtons(answer, isCurrent) {
  /** @param {Format} kind */
  const save = async ({ format, suffix }) => {
    if (!answer || !(await isCurrent())) return;
    const name = answer.query.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").slice(0, 50) || "sidelight";
    await download(await request("POST", `/v1/export?format=${format}`, answer), name + suffix);
  };
  return buttons([JSON_FORMAT, CSV, MARKDOWN], save, !answer);
}

/** @param {Question} question All the pages that match it are saved. */
export function pageExportButtons(question) {
  const bookmarks = { format: "bookmarks", label: t("pastBookmarks"), suffix: ".html" };
  /** @param {Format} kind */
  const save = async ({ format, suffix }) =>
    download(await request("GET", pathOf(question, { format })), `sidelight-${question.list}${suffix}`);
  return buttons([MARKDOWN, CSV, bookmarks], save, false);
}

/**
 * @param {Format[]} formats
 * @param {(kind: Format) => Promise<void>} save
 * @param {boolean} disabled
 */
function buttons(formats, save, disabled) {
  return h(
    "div",
    { class: "exports", role: "group", "aria-label": t("workbenchExport") },
    h("span", { class: "hint", "aria-hidden": true }, t("workbenchExport")),
    formats.map((kind) => button(kind.label, () => save(kind).catch(showProblem), { disabled })),
  );
}

/**
 * @param {Response} response
 * @param {string} name
 */
async function download(response, name) {
  saveFile(await response.blob(), name);
}
