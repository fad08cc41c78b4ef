/** Search sites of the user's own, such as a SearXNG instance. */

import { hostPattern, isOnHostOf } from "../engines/engine.js";
import { ENGINES } from "../engines/index.js";
import { readSettings, withTwin } from "../settings.js";
import { button } from "../view/controls.js";
import { byId, h, render } from "../view/dom.js";
import { t } from "../view/strings.js";
import { pastedAddresses } from "./address.js";
import { removableRow, setListed } from "./lists.js";

let outcome = { text: "", failed: false };

export async function drawHosts() {
  const { addedHosts } = await readSettings();
  const rows = await Promise.all([...Map.groupBy(addedHosts, bareHost).values()].map(row));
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

/** @param {string[]} patterns Those of one host: with either scheme, and with or without `www.`. */
async function row(patterns) {
  const origins = patterns.flatMap(withTwin);
  const name = nameOf(patterns);
  const revoked = !(await chrome.permissions.contains({ origins: patterns }));
  return removableRow(
    name,
    t("optionsRemoveHost", name),
    () => remove(patterns),
    revoked && h("span", { class: "hint" }, t("optionsRevoked")),
    revoked && button(t("optionsAllow"), () => chrome.permissions.request({ origins })),
  );
}

/** @param {SubmitEvent} event */
async function add(event) {
  event.preventDefault();
  const field = /** @type {HTMLInputElement} */ (byId("address"));
  const patterns = pastedAddresses(field.value).map(hostPattern);
  if (patterns.length === 0) return report(t("optionsNotAnAddress"), true);
  const builtIn = builtInEngine(bareHost(patterns[0]));
  if (builtIn) return report(t("optionsBuiltIn", builtIn.name));

  // Firefox shows its prompt only if nothing was awaited since the user's click.
  const origins = patterns.flatMap(withTwin);
  const allowed = await chrome.permissions.request({ origins }).catch(() => false);
  if (!allowed) return report(t("optionsNotAllowed", nameOf(patterns)), true);
  const covered = (await readSettings()).addedHosts.flatMap(withTwin);
  const added = patterns.filter((pattern) => !covered.includes(pattern));
  for (const pattern of added) await setListed("addedHosts", pattern, true);
  field.value = "";
  return report(t(added.length > 0 ? "optionsAdded" : "optionsBuiltIn", nameOf(patterns)));
}

/**
 * People type `google.com` or `yahoo.com`, which send them on to the host that has the results.
 * @param {string} host Without `www.`.
 */
function builtInEngine(host) {
  const addresses = ["", "www.", "search."].flatMap((prefix) => URL.parse(`https://${prefix}${host}`) ?? []);
  return ENGINES.find((engine) => addresses.some((address) => isOnHostOf(engine, address)));
}

/** @param {string[]} patterns */
async function remove(patterns) {
  for (const pattern of patterns) await setListed("addedHosts", pattern, false);
  // An instance on 127.0.0.1 shares its permission with the daemon.
  const { host_permissions = [] } = chrome.runtime.getManifest();
  const origins = patterns.flatMap(withTwin).filter((origin) => !host_permissions.includes(origin));
  await chrome.permissions.remove({ origins });
  return report(t("optionsRemoved", nameOf(patterns)));
}

/** @param {string} text */
function report(text, failed = false) {
  outcome = { text, failed };
  return drawHosts();
}

/** @param {string} pattern */
function bareHost(pattern) {
  return new URL(pattern).hostname.replace(/^www\./, "");
}

/** The scheme is shown only for a host that is not read over https. @param {string[]} patterns */
function nameOf(patterns) {
  const pattern = patterns.find((each) => each.startsWith("https:")) ?? patterns[0];
  return pattern.replace(/^https:\/\/|\/\*$/g, "");
}
