/** The workbench: the daemon's own page, for the first run, stored searches and files. */

import { Bench } from "./bench.js";
import { signIn } from "./daemon.js";
import { showProblem } from "./dialogs.js";
import { goTo, startPages } from "./pages.js";
import { PastSearches } from "./past.js";
import { byId, ignoreRepeatClicks, leaveEscapeToMenus, t, useStrings } from "./shared.js";
import { offerSources } from "./sources.js";
import { watchHistory } from "./watching.js";
import { watchSetUp } from "./welcome.js";

useStrings(await readStrings());
document.documentElement.lang = t("language");
ignoreRepeatClicks();
leaveEscapeToMenus();
// A new one-time address pasted over this one differs only in its fragment, so the page would not load.
addEventListener("hashchange", () => location.reload());

try {
  await signIn();
  const bench = new Bench();
  const past = new PastSearches((searches) => {
    bench.openStored(searches);
    goTo("bench");
  });
  offerSources(bench);
  startPages((page) => {
    if (page === "bench") return bench.resume().catch(showProblem);
    past.refresh();
    byId("past-page").querySelector("input")?.focus({ preventScroll: true });
  });
  watchHistory(() => {
    past.refresh();
    bench.marks.refresh();
    bench.follow().catch(showProblem);
  });
  await watchSetUp();
} catch (error) {
  showProblem(error);
}

/** Reads `_locales` in the first of the user's languages that it has, or else in English. */
async function readStrings() {
  /** @type {Record<string, {message: string}>} */
  let strings = {};
  for (const language of new Set([...navigator.languages.map((tag) => tag.split("-")[0]), "en"])) {
    const response = await fetch(`/extension/_locales/${language}/messages.json`);
    if (!response.ok) continue;
    strings = await response.json();
    break;
  }
  /** @type {(key: string, values: string[]) => string} */
  return (key, values) =>
    // As in an extension, $1 is the first value and $$ is a dollar sign.
    strings[key]?.message.replace(/\$([\d$])/g, (_, slot) => (slot === "$" ? "$" : values[slot - 1])) ?? "";
}
