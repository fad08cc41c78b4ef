/** Search sites of the user's own, such as a SearXNG instance. */

import { hostPattern, isOnHostOf } from "../engines/engine.js";
import { ENGINES } from "../engines/index.js";
import { readSettings, withTwin } from "../settings.js";
import { button } from "../view/controls.js";
import { byId, h, render } from "../view/dom.js";
import { t } from "../view/strings.js";
import { pastedAddress } from "./address.js";
import { removableRow, setListed } from "./lists.js";

let outcome = { text: "", failed: false };

export async function drawHosts() {
  const { addedHosts } = await readSettings();
  const rows = await Promise.all(addedHosts.map(row));
  render(
    byId("hosts"),
    h("h2", {}, t("optionsHosts")),
    h("p", { class: "hint" }, t("optionsHostsHint")),
    h(
      "form",
      { class: "buttons", onsubmit: add },
      h(
        "label",
        { class: "field" },
        h("span", {}, t("optionsAddress")),
        h("input", {
          id: "address",
          inputmode: "url",
          autocomplete: "off",
          spellcheck: "false",
          placeholder: "https://searx.example.org",
          "aria-describedby": "added",
          "aria-invalid": outcome.failed,
        }),
      ),
      h("button", { class: "button filled" }, t("optionsAdd")),
    ),
    h("p", { id: "added", role: "status", class: outcome.failed ? "mistake" : null }, outcome.text),
    rows.length > 0 && h("ul", { class: "rows" }, rows),
  );
}

/** @param {string} pattern */
async function row(pattern) {
  const origins = withTwin(pattern);
  const name = nameOf(pattern);
  const revoked = !(await chrome.permissions.contains({ origins: [pattern] }));
  return removableRow(
    name,
    t("optionsRemoveHost", name),
    () => remove(pattern),
    revoked && h("span", { class: "hint" }, t("optionsRevoked")),
    revoked && button(t("optionsAllow"), () => chrome.permissions.request({ origins })),
  );
}

/** @param {SubmitEvent} event */
async function add(event) {
  event.preventDefault();
  const field = /** @type {HTMLInputElement} */ (byId("address"));
  const address = pastedAddress(field.value);
  if (!address) return report(t("optionsNotAnAddress"), true);
  const known = ENGINES.find((engine) => isOnHostOf(engine, address));
  if (known) return report(t("optionsBuiltIn", known.name));

  const pattern = hostPattern(address);
  // Firefox shows its prompt only if nothing was awaited since the user's click.
  const allowed = await chrome.permissions.request({ origins: withTwin(pattern) }).catch(() => false);
  if (!allowed) return report(t("optionsNotAllowed", nameOf(pattern)), true);
  await setListed("addedHosts", pattern, true);
  field.value = "";
  return report(t("optionsAdded", nameOf(pattern)));
}

/** @param {string} pattern */
async function remove(pattern) {
  await setListed("addedHosts", pattern, false);
  await setListed("automaticEngines", new URL(pattern).hostname, false);
  // An instance on 127.0.0.1 shares its permission with the daemon.
  const { host_permissions = [] } = chrome.runtime.getManifest();
  const needed = [...host_permissions, ...(await readSettings()).addedHosts.flatMap(withTwin)];
  await chrome.permissions.remove({
    origins: withTwin(pattern).filter((origin) => !needed.includes(origin)),
  });
  return report(t("optionsRemoved", nameOf(pattern)));
}

/** @param {string} text */
function report(text, failed = false) {
  outcome = { text, failed };
  return drawHosts();
}

/** @param {string} pattern */
function nameOf(pattern) {
  return pattern.replace(/^https:\/\/|\/\*$/g, "");
}
