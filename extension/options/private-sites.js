/** Sites that were hidden in a private window. They are not stored, so the list of hidden sites lacks them. */

import { updatePrivateChanges, withPrivateChanges } from "../setting-changes.js";
import { readSettings, whileLocked } from "../settings.js";
import { h } from "../view/dom.js";
import { t } from "../view/strings.js";
import { removableRow } from "./lists.js";

export async function privatelyHiddenSites() {
  const stored = await readSettings();
  const hiddenEverywhere = new Set(stored.hiddenSites);
  const { hiddenSites } = await withPrivateChanges(stored);
  const rows = hiddenSites
    .filter((site) => !hiddenEverywhere.has(site))
    .map((site) => removableRow(site, t("optionsShowSite", site), () => showAgain(site)));
  if (rows.length === 0) return null;
  return [h("p", { class: "hint" }, t("optionsPrivateHidden")), h("ul", { class: "rows" }, rows)];
}

/** @param {string} site */
function showAgain(site) {
  return whileLocked(() =>
    updatePrivateChanges((changes) =>
      changes.filter((change) => !("item" in change && change.item === site)),
    ),
  );
}
