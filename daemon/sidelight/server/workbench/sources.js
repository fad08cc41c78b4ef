/** Results that come from a file, from the clipboard or from the sample. */

import { ask } from "./daemon.js";
import { dialog, openDialog, showProblem } from "./dialogs.js";
import { goTo } from "./pages.js";
import { button, byId, counted, h, render, select, t } from "./shared.js";

/** @import {Bench, Source} from "./bench.js" */
/** @typedef {(file: File, path?: string) => Promise<void>} Open */

/** @returns {Promise<Source>} */
export async function sample() {
  return { name: t("workbenchSampleName"), searches: [await ask("GET", "/workbench/sample.json")] };
}

/** @param {Bench} bench */
export function offerSources(bench) {
  /** @type {Open} */
  const open = async (file, path) => {
    // A dropped folder fails only when it is read, which during the request would look like a lost daemon.
    await file
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => Promise.reject(t("workbenchUnreadable", file.name)));
    const parameters = new URLSearchParams({ name: file.name, ...(path === undefined ? {} : { path }) });
    goTo("bench");
    const read = await bench
      .awaitSource(t("workbenchReading", file.name), (signal) =>
        ask("POST", `/v1/read?${parameters}`, file, { signal }),
      )
      .catch((error) => {
        if (error.cause?.too_large) throw new Error(t("workbenchFileTooLarge", file.name));
        if (!error.cause?.candidates) throw error;
        return error.cause;
      });
    if (!read) return;
    if (read.candidates) return askForList(file, read.candidates, open);
    if (read.searches.length === 0) throw new Error(t("workbenchNoSearches", file.name));
    dialog.close();
    bench.open({ ...read, name: file.name });
  };
  /** @param {DataTransfer} data */
  const openTransfer = ({ files }, text = "") => {
    if (files.length > 1) showProblem(t("workbenchOneFile"));
    else if (files.length || text.trim()) open(files[0] ?? pasted(text)).catch(showProblem);
  };

  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    for (const file of target.files ?? []) open(file).catch(showProblem);
    target.value = "";
  };
  render(
    byId("sources"),
    h(
      "div",
      { class: "buttons" },
      button(t("workbenchOpenFile"), () => byId("file").click(), { look: "outlined" }),
      button(t("workbenchPaste"), () => askForText(open), { look: "outlined" }),
      button(t("workbenchSample"), () => sample().then((source) => bench.open(source), showProblem)),
    ),
    h("input", { id: "file", type: "file", hidden: true, onchange }),
    h("p", { class: "hint" }, t("workbenchDropHint")),
  );

  addEventListener("paste", ({ target, clipboardData }) => {
    const typing = target instanceof Element && target.closest("input:not([type=checkbox]), dialog");
    if (clipboardData && !typing) openTransfer(clipboardData, clipboardData.getData("text/plain"));
  });
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    document.body.classList.remove("dropping");
    dialog.close();
    openTransfer(event.dataTransfer);
  });
}

/** @param {string} text */
function pasted(text) {
  return new File([text], t("workbenchPasted"));
}

/**
 * Asks which of a file's lists or sheets holds the results.
 * @param {File} file
 * @param {{path: string, count: number, first: string}[]} candidates
 * @param {Open} open
 */
function askForList(file, candidates, open) {
  let chosen = candidates[0].path;
  const choices = candidates.map(({ path, count, first }) => {
    const name = path.split(".").includes("*") ? t("workbenchEachList", path) : path;
    return [path, [name, counted("workbenchRows", count), first].filter(Boolean).join(" · ")];
  });
  const submit = () => open(file, chosen).catch((error) => showProblem(error, byId("list-problem")));
  openDialog(
    t("workbenchWhichList", file.name),
    [
      select(t("workbenchList"), chosen, choices, (path) => {
        chosen = path;
      }),
      h("div", { id: "list-problem", role: "alert" }),
    ],
    button(t("workbenchCluster"), submit, { look: "filled" }),
  );
}

/** @param {Open} open */
function askForText(open) {
  const submit = () =>
    open(pasted(/** @type {HTMLTextAreaElement} */ (byId("pasted")).value)).catch((error) =>
      showProblem(error, byId("paste-problem")),
    );
  openDialog(
    t("workbenchPasteTitle"),
    [
      h("p", { class: "hint" }, t("workbenchPasteHint")),
      h("textarea", { id: "pasted", rows: 10, spellcheck: "false", "aria-labelledby": "question" }),
      h("div", { id: "paste-problem", role: "alert" }),
    ],
    button(t("workbenchCluster"), submit, { look: "filled" }),
  );
}
