/** The line that stands in for the sidebar on a page that was open when the extension reloaded itself. */

/** @import {Frame} from "./frame.js" */

const STYLE = `
  :host { all: initial !important; }
  div { position: fixed; z-index: 2147483647; inset: auto 12px 12px auto; padding: 10px 14px;
    border: 1px solid GrayText; border-radius: 12px; background: Canvas; color: CanvasText;
    font: 14px system-ui, sans-serif; }
  button { margin-inline-start: 10px; font: inherit; cursor: pointer; }
  @media print { div { display: none; } }
`;

/** @param {Frame} frame */
export function offerReload(frame) {
  if (!frame.isInUse) return;
  frame.retire();
  const host = document.createElement("div");
  const style = Object.assign(document.createElement("style"), { textContent: STYLE });
  const line = Object.assign(document.createElement("div"), { role: "status" });
  line.append(
    chrome.i18n.getMessage("upgraded"),
    button("upgradedReload", () => location.reload()),
    button("dismiss", () => host.remove()),
  );
  host.attachShadow({ mode: "open" }).append(style, line);
  document.documentElement.append(host);
}

/**
 * @param {string} key
 * @param {() => void} onclick
 */
function button(key, onclick) {
  return Object.assign(document.createElement("button"), {
    textContent: chrome.i18n.getMessage(key),
    onclick,
  });
}
