/** The workbench: the daemon's own page, for the first run, stored searches and files. */

import { Bench } from "./bench.js";
import { signIn } from "./daemon.js";
import { showProblem } from "./dialogs.js";
import { StoredSearches } from "./history.js";
import { ignoreRepeatClicks, leaveEscapeToMenus, t, useStrings } from "./shared.js";
import { offerSources } from "./sources.js";
import { watchSetUp } from "./welcome.js";

useStrings(await readStrings());
document.documentElement.lang = t("language");
ignoreRepeatClicks();
leaveEscapeToMenus();
// A new one-time address pasted over this one differs only in its fragment, so the page would not load.
addEventListener("hashchange", () => location.reload());

try {
  await signIn();
  const bench = new Bench(() => stored.draw());
  const stored = new StoredSearches(bench);
  offerSources(bench);
  await Promise.all([bench.resume(), watchSetUp(), stored.refresh()]);
} catch (error) {
  showProblem(error);
}

/** Reads `_locales` as a browser does for an extension: the user's language where it has a string. */
async function readStrings() {
  /** @type {(locale: string) => Promise<Record<string, {message: string}>>} */
  const read = async (locale) => {
    const response = await fetch(`/extension/_locales/${locale}/messages.json`);
    return response.ok ? response.json() : {};
  };
  const locales = new Set(["en", navigator.language.split("-")[0]]);
  const strings = Object.assign({}, ...(await Promise.all([...locales].map(read))));
  /** @type {(key: string, values: string[]) => string} */
  return (key, values) =>
    strings[key]?.message.replace(/\$\d/g, (/** @type {string} */ slot) => values[Number(slot[1]) - 1]) ?? "";
}
