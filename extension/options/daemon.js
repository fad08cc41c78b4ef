/** The connection to the daemon, and the searches that it keeps. */

import { ask, problemOf } from "../messages.js";
import { problemCallout } from "../sidebar/notices.js";
import { button, icon, warningBox } from "../view/controls.js";
import { byId, h, render } from "../view/dom.js";
import { retentionSelect } from "../view/retention.js";
import { counted, t } from "../view/strings.js";

/** @type {{version: string} & import("../messages.js").Preferences | null} */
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
    const [{ version }, preferences] = await Promise.all([ask("status"), ask("readPreferences")]);
    [daemon, problem, note] = [{ version, ...preferences }, null, done];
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
    daemon && controls(daemon.retention_days),
    daemon &&
      rememberOpenedChoice(daemon.remember_opened && daemon.retention_days > 0, daemon.retention_days === 0),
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

/**
 * @param {boolean} checked
 * @param {boolean} disabled
 */
function rememberOpenedChoice(checked, disabled) {
  const input = h("input", { type: "checkbox", checked, disabled, onchange: () => rememberOpened(!checked) });
  return [
    h("div", { class: "choices" }, h("label", {}, input, t("optionsRememberOpened"))),
    h("p", { class: "hint" }, t("optionsRememberOpenedHint")),
  ];
}

/** The setting may have changed since it was drawn, so the daemon is asked what it is. @param {number} days */
function keep(days) {
  return attempt(async () => {
    if (days < (await ask("readPreferences")).retention_days) {
      const question = days ? counted("workbenchShorten", days) : await withStars(t("workbenchKeepNothing"));
      if (!confirm(question)) return "";
    }
    await ask("writePreferences", { retention_days: days });
    return t("optionsSaved");
  });
}

/** Turning it off also forgets what was opened. @param {boolean} wanted */
function rememberOpened(wanted) {
  return attempt(async () => {
    const losesPages = !wanted && (await ask("countHistory")).opened > 0;
    if (losesPages && !confirm(t("optionsForgetOpenedConfirm"))) return "";
    await ask("writePreferences", { remember_opened: wanted });
    return t("optionsSaved");
  });
}

function forgetAll() {
  return attempt(async () => {
    if (!confirm(await withStars(t("forgetAllConfirm")))) return "";
    await ask("forgetAll");
    return t("optionsForgotten");
  });
}

/** Adds how many stars would go too. @param {string} question */
async function withStars(question) {
  const { stars } = await ask("countHistory");
  return stars > 0 ? `${question} ${counted("forgetStarsToo", stars)}` : question;
}
