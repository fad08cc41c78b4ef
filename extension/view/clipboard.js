import { headline } from "./answer.js";
import { webAddress } from "./web-address.js";

/** @import {Result} from "./answer.js" */

/** @param {string} text */
export function copyText(text) {
  // `navigator.clipboard` would need the engine's page to be secure and to allow it in frames.
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return copied;
}

/**
 * An engine's opaque `link` may identify the user, so a result with no `url` is listed with its site.
 * @param {string} label
 * @param {Result[]} results
 */
export function markdownLinks(label, results) {
  const lines = results.map((result) => {
    const title = escaped(headline(result));
    const url = webAddress(result.url)?.href.replace(/[\\()]|&(?=#?\w+;)/g, "\\$&");
    if (url) return `- [${title}](${url})`;
    return result.site ? `- ${title} (${escaped(result.site)})` : `- ${title}`;
  });
  return `## ${escaped(label)}\n\n${lines.join("\n")}\n`;
}

/** @param {string} text */
function escaped(text) {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>#~]|&(?=#?\w+;)|^[-+]|(?<=^\d+)[.)]/g, "\\$&");
}
