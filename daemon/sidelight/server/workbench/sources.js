/** Results that come from a file, from the clipboard or from the sample. */

import { ask } from "./daemon.js";
import { dialog, openDialog, showProblem } from "./dialogs.js";
import { button, byId, h, render, t } from "./shared.js";

/** @import {Bench, Source} from "./bench.js" */

/** @returns {Promise<Source>} */
export async function sample() {
  return { name: t("workbenchSampleName"), searches: [await ask("GET", "/workbench/sample.json")] };
}

/** @param {Bench} bench */
export function offerSources(bench) {
  /** @param {File} file */
  const open = async (file) => {
    // A dropped folder fails only when it is read, which during the request would look like a lost daemon.
    await file
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => Promise.reject(t("workbenchUnreadable", file.name)));
    const read = await ask("POST", `/v1/read?${new URLSearchParams({ name: file.name })}`, file);
    if (read.searches.length === 0) throw new Error(t("workbenchNoSearches", file.name));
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

/** @param {(file: File) => Promise<void>} open */
function askForText(open) {
  const submit = () =>
    open(pasted(/** @type {HTMLTextAreaElement} */ (byId("pasted")).value)).then(
      () => dialog.close(),
      (error) => showProblem(error, byId("paste-problem")),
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
