/** The connection to the daemon, and the searches that it keeps. */

import { ask, problemOf } from "../messages.js";
import { problemCallout } from "../sidebar/notices.js";
import { button, icon, warningBox } from "../view/controls.js";
import { byId, h, render } from "../view/dom.js";
import { retentionSelect } from "../view/retention.js";
import { counted, t } from "../view/strings.js";

/** @type {{version: string, days: number} | null} */
let daemon = null;
/** @type {import("../messages.js").Problem | null} */
let problem = null;
let note = "";

export function refreshDaemon() {
  draw();
  return attempt(async () => "");
}

/**
 * Does `work`, and then shows what the daemon says it holds, never what was asked of it.
 * @param {() => Promise<string>} work Gives what to say of it.
 */
async function attempt(work) {
  try {
    const done = await work();
    const [{ version }, { retention_days }] = await Promise.all([ask("status"), ask("readRetention")]);
    [daemon, problem, note] = [{ version, days: retention_days }, null, done];
  } catch (error) {
    [daemon, problem, note] = [null, problemOf(error), ""];
  }
  draw();
}

function draw() {
  render(
    byId("daemon"),
    h("h2", {}, t("optionsSearches")),
    h("div", { role: "status" }, connection()),
    daemon && controls(daemon.days),
    h("p", { role: "status" }, note),
  );
}

function connection() {
  if (daemon) return h("p", { class: "connected" }, icon("done"), t("optionsConnected", daemon.version));
  if (!problem) return h("p", { class: "hint" }, t("optionsConnecting"));
  if (problem.kind !== "noPermission") return problemCallout(problem, retry);
  const origins = chrome.runtime.getManifest().host_permissions;
  const allow = button(t("optionsAllow"), () => chrome.permissions.request({ origins }), { look: "filled" });
  return warningBox([h("p", {}, t("problem_noPermission")), allow]);
}

function retry() {
  problem = null;
  refreshDaemon();
}

/** @param {number} days */
function controls(days) {
  return h(
    "div",
    { class: "buttons" },
    retentionSelect(days, keep),
    button(t("optionsWorkbench"), () => attempt(() => ask("openWorkbench").then(() => "")), {
      look: "outlined",
    }),
    button(t("forgetAllAsk"), forgetAll, { look: "outlined" }),
  );
}

/** The setting may have changed since it was drawn, so the daemon is asked what it is. @param {number} days */
function keep(days) {
  const question = days ? counted("workbenchShorten", days) : t("workbenchKeepNothing");
  return attempt(async () => {
    if (days < (await ask("readRetention")).retention_days && !confirm(question)) return "";
    await ask("writeRetention", { retention_days: days });
    return t("optionsSaved");
  });
}

function forgetAll() {
  if (confirm(t("forgetAllConfirm"))) attempt(() => ask("forgetAll").then(() => t("optionsForgotten")));
}
