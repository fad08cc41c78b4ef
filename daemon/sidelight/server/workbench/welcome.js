/** The one step that set-up cannot do for the user: loading the extension. */

import { ask } from "./daemon.js";
import { button, byId, copyText, h, icon, iconButton, render, t, withCode } from "./shared.js";

const WAITING_MS = 2000;
const DISMISSED = "stepsDismissed";
const TRIAL_SEARCHES = {
  Google: "https://www.google.com/search?q=",
  DuckDuckGo: "https://duckduckgo.com/?q=",
  Bing: "https://www.bing.com/search?q=",
};

/** @typedef {"chromium" | "firefox"} Browser */
/** @typedef {{extension_seen: boolean, extension_for: Record<Browser, string>}} Status */

/** @type {Browser[]} This page's own comes first. */
const BROWSERS = navigator.userAgent.includes("Firefox") ? ["firefox", "chromium"] : ["chromium", "firefox"];
const NAMES = { chromium: "Chromium", firefox: "Firefox" };

export async function watchSetUp() {
  /** @type {Status} */
  let status = await ask("GET", "/v1/status");
  if (!status.extension_seen && !sessionStorage.getItem(DISMISSED)) drawSteps(status);
  render(
    byId("steps-again"),
    button(t("workbenchAddToBrowser"), () => {
      drawSteps(status);
      byId("welcome").querySelector("button")?.focus();
    }),
  );

  const checkLater = () => status.extension_seen || setTimeout(check, WAITING_MS);
  const check = async () => {
    // A failure is told when the user next asks for something.
    const now = document.hidden ? null : await ask("GET", "/v1/status").catch(() => null);
    if (!status.extension_seen && now?.extension_seen) drawDone();
    status = now ?? status;
    checkLater();
  };
  checkLater();
}

/**
 * @param {Status} status
 * @param {Browser} [copied] Whose path is on the clipboard.
 */
function drawSteps(status, copied) {
  /** @param {Browser} browser */
  const steps = (browser) => {
    const path = status.extension_for[browser];
    const lines = t(`workbenchSteps${NAMES[browser]}`).split("\n");
    return [
      h("ol", { class: "steps" }, ...lines.map((step) => h("li", {}, withCode(step)))),
      h(
        "div",
        { class: "folder" },
        h("code", {}, path),
        button(
          t(copied === browser ? "copied" : "copy"),
          () => drawSteps(status, copyText(path) ? browser : undefined),
          { icon: copied === browser ? "done" : "copy", look: "outlined" },
        ),
      ),
    ];
  };
  const [own, other] = BROWSERS;
  drawCard(
    t(status.extension_seen ? "workbenchAddToBrowser" : "workbenchOneStep"),
    ...steps(own),
    h("p", { class: "hint" }, t("workbenchFolderHint")),
    h("details", {}, h("summary", {}, t(`workbenchIn${NAMES[other]}`)), steps(other)),
    status.extension_seen && tips(),
  );
}

function drawDone() {
  const query = encodeURIComponent(t("workbenchTrialQuery"));
  const links = Object.entries(TRIAL_SEARCHES).map(([engine, address]) =>
    h("a", { class: "button outlined", href: address + query, target: "_blank", rel: "noreferrer" }, engine),
  );
  drawCard(
    [icon("done"), t("workbenchLoaded")],
    h("p", { role: "status" }, t("workbenchSearchAsUsual")),
    h("p", { class: "trial" }, t("workbenchTrySearch", t("workbenchTrialQuery")), links),
    tips(),
  );
}

function tips() {
  const lines = t("workbenchTips").split("\n");
  return h("ul", { class: "tips" }, ...lines.map((tip) => h("li", {}, tip)));
}

/** @type {(title: Parameters<typeof h>[2], ...content: Parameters<typeof h>[2][]) => void} */
function drawCard(title, ...content) {
  const dismiss = iconButton("close", t("dismiss"), () => {
    sessionStorage.setItem(DISMISSED, "yes");
    render(byId("welcome"));
    byId("steps-again").querySelector("button")?.focus();
  });
  const heading = h("div", { class: "title" }, h("h2", {}, title), dismiss);
  render(byId("welcome"), h("section", { class: "welcome" }, heading, ...content));
}
