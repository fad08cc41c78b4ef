/** The line that offers a page which the user has opened or starred before, and which fits this search. */

import { headline, hrefOf } from "../view/answer.js";
import { h } from "../view/dom.js";
import { openedWhen } from "../view/marks.js";
import { SiteRules } from "../view/sites.js";
import { counted, t } from "../view/strings.js";
import { hostOf } from "../view/web-address.js";

/** @import {SidebarState} from "../messages.js" */
/** @import {RecalledPage} from "../view/answer.js" */

// Someone who is back from a result needs no reminder of it.
const JUST_NOW_MS = 30 * 60 * 1000;
const MOST_PAGES = 5;

/**
 * First those that the results lack, then those among them, which are easily overlooked in a closed group.
 * @param {SidebarState} state
 * @returns {RecalledPage[]}
 */
export function seenBefore({ answer, remembered: { marks, recalled }, hiddenSites, pinnedSites }) {
  if (!answer) return [];
  const sites = new SiteRules({ hiddenSites, pinnedSites });
  /** @param {string | null} host */
  const isShown = (host) => sites.match(host).standing !== "hidden";
  const elsewhere = recalled.filter((page) => isShown(hostOf(page)));
  const amongResults = marks
    .filter(({ opened }) => opened && Date.now() - Date.parse(opened) > JUST_NOW_MS)
    .map(({ index, opened, star }) => ({ ...answer.results[index], opened, star }))
    .filter(({ host }) => isShown(host));
  return [...elsewhere, ...amongResults].slice(0, MOST_PAGES);
}

/** @param {SidebarState} state */
export function seenBeforeLine(state) {
  const [first, ...others] = seenBefore(state);
  if (!first) return null;
  return h(
    "section",
    { class: "seen-before", "aria-label": t("seenBefore") },
    pageLine(first),
    others.length > 0 &&
      h("details", {}, h("summary", {}, counted("seenBeforeMore", others.length)), others.map(pageLine)),
  );
}

/** @param {RecalledPage} page */
function pageLine(page) {
  const href = hrefOf(page);
  const title = headline({ title: page.title ?? "", snippet: page.snippet ?? "" }) || t("untitled");
  const host = hostOf(page);
  return h(
    "div",
    { class: "page", dir: "auto" },
    h(href ? "a" : "span", { title, ...(href && { href, target: "_top", rel: "noreferrer" }) }, title),
    h(
      "p",
      { class: "hint" },
      h("span", {}, page.opened ? openedWhen(page.opened) : t("starred")),
      host && h("span", {}, host.replace(/^www\.(?=.+\.)/, "")),
    ),
  );
}
