/** The section for pinned and hidden sites. */

import { readSettings, whileLocked, writeSettings } from "../settings.js";
import { button, withValue } from "../view/controls.js";
import { byId, h, render } from "../view/dom.js";
import { saveFile } from "../view/download.js";
import { Lists } from "../view/lists.js";
import { domainOf, ONE_HOST, withStanding } from "../view/sites.js";
import { counted, t } from "../view/strings.js";
import { webAddress } from "../view/web-address.js";
import { removableRow } from "./lists.js";
import { readSiteList, writeSiteList } from "./site-list.js";

/** @import {SiteLists, Standing} from "../view/sites.js" */

const FIRST_ROWS = 10;
// Each search page reads the lists once.
const MAX_SITES = 50_000;
const MAX_FILE_MEGABYTES = 10;

const lists = new Lists(() => drawSites());
/** @type {SiteLists} */
let sites = { hiddenSites: [], pinnedSites: [] };
let sought = "";
let outcome = { text: "", failed: false };

/** @param {SiteLists} [latest] */
export function drawSites(latest = sites) {
  sites = latest;
  const total = sites.hiddenSites.length + sites.pinnedSites.length;
  const save = () => saveFile(new Blob([writeSiteList(sites)]), "sidelight-sites.txt");
  render(
    byId("sites"),
    h("h2", {}, t("optionsSites")),
    h("p", { class: "hint" }, t("optionsSitesHint")),
    h(
      "label",
      { class: "field" },
      h("span", {}, t("optionsSitesField")),
      h("textarea", { id: "typed-sites", rows: 2, spellcheck: "false", placeholder: "example.org" }),
    ),
    h(
      "div",
      { class: "buttons" },
      button(t("optionsPin"), () => addTyped("pinned"), { icon: "pin", look: "outlined" }),
      button(t("hide"), () => addTyped("hidden"), { icon: "hide", look: "outlined" }),
      button(t("optionsOpenList"), () => byId("site-file").click()),
      total > 0 && button(t("optionsSaveList"), save),
      h("input", { id: "site-file", type: "file", hidden: true, onchange: openFile }),
    ),
    h("p", { id: "sites-added", role: "status", class: outcome.failed ? "mistake" : null }, outcome.text),
    (total > FIRST_ROWS || sought) && findField(),
    siteRows("pinned", sites.pinnedSites),
    siteRows("hidden", sites.hiddenSites),
  );
}

function findField() {
  const oninput = withValue((typed) => {
    sought = typed.trim().toLowerCase();
    drawSites();
  });
  const label = t("optionsFindSite");
  return h("input", { type: "search", placeholder: label, "aria-label": label, oninput });
}

/**
 * @param {Standing} standing
 * @param {string[]} rules
 */
function siteRows(standing, rules) {
  const matching = rules.filter((rule) => rule.includes(sought));
  // The latest first, so that what was just added is in sight.
  const items = matching.toReversed().map((key) => ({ key }));
  const { shown, more } = lists.shortened(standing, items, FIRST_ROWS);
  const rows = shown.map(({ key: rule }) => {
    const name = rule.startsWith(ONE_HOST) ? t("optionsOneHost", domainOf(rule)) : rule;
    return removableRow(name, t(standing === "pinned" ? "unpinSite" : "optionsShowSite", name), () =>
      remove([rule]),
    );
  });
  const removeAll = () => confirm(t("optionsRemoveSites", matching.length)) && remove(matching);
  return (
    rows.length > 0 &&
    h(
      "div",
      { class: "site-list" },
      h(
        "div",
        { class: "buttons" },
        h("h3", {}, t(`optionsSites_${standing}`, matching.length)),
        matching.length > FIRST_ROWS && button(t("optionsRemoveAll"), removeAll),
      ),
      h("ul", { class: "rows" }, rows),
      more,
    )
  );
}

/** @param {string[]} rules */
function remove(rules) {
  return whileLocked(async () => writeSettings(withStanding(await readSettings(), rules, null)));
}

/** @param {Standing} standing */
async function addTyped(standing) {
  const field = /** @type {HTMLTextAreaElement} */ (byId("typed-sites"));
  const text = field.value.trim();
  // One page's address, pasted alone, stands for its site. In a list it would be a rule for that page only.
  const address = /[\s*,;]/.test(text) ? null : webAddress(text.includes("://") ? text : `https://${text}`);
  await add(address && !text.startsWith("@") ? address.hostname : text, standing);
  if (!outcome.failed) field.value = "";
}

/** @param {{target: HTMLInputElement}} event */
async function openFile({ target }) {
  const [file] = target.files ?? [];
  target.value = ""; // So that the same file can be chosen again.
  if (!file) return;
  if (file.size > MAX_FILE_MEGABYTES * 1e6) report(t("optionsListTooLarge", MAX_FILE_MEGABYTES), true);
  else await add(await file.text(), "hidden");
}

/**
 * @param {string} text
 * @param {Standing} standing For the rules that do not say which they want.
 */
function add(text, standing) {
  const { plain, highlighted, skipped } = readSiteList(text);
  const added = withStanding(
    withStanding({ hiddenSites: [], pinnedSites: [] }, plain, standing),
    highlighted,
    "pinned",
  );
  const { hiddenSites, pinnedSites } = added;
  const skippedNote = skipped > 0 ? [counted("optionsSkipped", skipped)] : [];
  return whileLocked(async () => {
    if (hiddenSites.length + pinnedSites.length === 0)
      return report([t("optionsNoSites"), ...skippedNote].join(" "), true);
    const all = withStanding(
      withStanding(await readSettings(), hiddenSites, "hidden"),
      pinnedSites,
      "pinned",
    );
    if (all.hiddenSites.length + all.pinnedSites.length > MAX_SITES)
      return report(t("optionsTooManySites", MAX_SITES), true);
    await writeSettings(all);
    const notes = [
      pinnedSites.length > 0 && counted("optionsPinnedSites", pinnedSites.length),
      hiddenSites.length > 0 && counted("optionsHidSites", hiddenSites.length),
      ...skippedNote,
    ];
    return report(notes.filter(Boolean).join(" "));
  });
}

/** @param {string} text */
function report(text, failed = false) {
  outcome = { text, failed };
  drawSites();
}
