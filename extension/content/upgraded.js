/** The line that stands in for the sidebar on a page that was open when the extension reloaded itself. */

/** @import {Frame} from "./frame.js" */

const STYLE = `
  :host { all: initial !important; }
  div { position: fixed; z-index: 2147483647; inset: auto 12px 12px auto; max-width: 300px; padding: 10px 14px;
    border: 1px solid GrayText; border-radius: 12px; background: Canvas; color: CanvasText;
    font: 14px/1.8 system-ui, sans-serif; }
  button { margin-inline-start: 10px; font: inherit; cursor: pointer; }
  @media print { div { display: none; } }
`;

/**
 * @param {Frame} frame
 * @param {{text: string, reload: string, dismiss: string}} strings
 */
export function offerReload(frame, { text, reload, dismiss }) {
  if (!frame.isInUse) return;
  frame.retire();
  const host = document.createElement("div");
  const style = Object.assign(document.createElement("style"), { textContent: STYLE });
  const line = Object.assign(document.createElement("div"), { role: "status" });
  line.append(
    text,
    button(reload, () => location.reload()),
    button(dismiss, () => host.remove()),
  );
  host.attachShadow({ mode: "open" }).append(style, line);
  document.documentElement.append(host);
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
function button(label, onclick) {
  return Object.assign(document.createElement("button"), {
    textContent: label,
    onclick,
  });
}
