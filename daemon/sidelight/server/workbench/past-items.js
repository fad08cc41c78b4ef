/** The rows of Past searches. docs/http.md describes the fields. */

import { noteOpened } from "./saving.js";
import { counted, h, headline, hrefOf, iconButton, locale, marked, starButton, t } from "./shared.js";

/** @import {PastSearches} from "./past.js" */
/** @import {Origin} from "./saving.js" */

/**
 * @typedef {object} Match A stored result that has the words looked for.
 * @property {string} title
 * @property {string} snippet
 * @property {string | null} url
 * @property {string | null} link
 * @property {string | null} site
 * @property {string[]} terms
 */

/**
 * @typedef {Match & Origin & {
 *   id: string, opened: string | null, starred: string | null, star: string | null, by_meaning: boolean
 * }} SavedPage
 */

/**
 * @typedef {Origin & {
 *   search: string, time: string, results: number, matches: Match[], by_meaning: boolean,
 *   pages: SavedPage[], stars: number
 * }} StoredSearch
 */

const FIRST_MATCHES = 3;
const EXCERPT_LENGTH = 160;

/**
 * @param {PastSearches} past
 * @param {SavedPage} page
 * @param {boolean} standsAlone Whether it is listed apart from its search.
 */
export function pageItem(past, page, standsAlone) {
  const title = titleOf(page);
  const facts = [
    page.site,
    page.opened && t("pastOpenedOn", dayOf(page.opened)),
    page.starred && t("pastStarredOn", dayOf(page.starred)),
    standsAlone && page.query && t("pastFromSearch", page.query),
    page.by_meaning && t("pastByMeaning"),
  ];
  return h(
    "li",
    { key: page.id, class: "saved-page" },
    starButton(title, Boolean(page.star), () => past.toggleStar(page)),
    h("div", { dir: "auto" }, link(page, page), factsLine(facts), standsAlone && excerpt(page, true)),
    page.opened && iconButton("trash", t("pastForgetOpened", title), () => past.forgetOpened(page)),
  );
}

/**
 * @param {PastSearches} past
 * @param {StoredSearch} stored
 * @param {boolean} isByTime Whether the list is in order of time, under a heading for each day.
 */
export function searchItem(past, stored, isByTime) {
  const { search, query, engine, time, results, matches, pages } = stored;
  const name = query || t("untitled");
  const facts = [
    isByTime ? new Date(time).toLocaleTimeString(locale(), { timeStyle: "short" }) : dayOf(time),
    engine,
    counted("results", results),
    stored.by_meaning && t("pastByMeaning"),
  ];
  const keyed = matches.map((match, position) => ({ ...match, key: `${position}` }));
  const { shown, more } = past.lists.shortened(search, keyed, FIRST_MATCHES);
  /** @param {Match} match */
  const matchItem = (match) =>
    h("li", { dir: "auto" }, link(match, stored), " ", siteOf(match), excerpt(match, false));
  return h(
    "li",
    { key: search, class: "stored" },
    h("input", {
      type: "checkbox",
      checked: past.ticked.has(search),
      title: t("workbenchTickHint"),
      "aria-label": t("workbenchInclude", name),
      onchange: () => past.toggleTick(search),
    }),
    h(
      "button",
      { type: "button", class: "stored-search", onclick: () => past.open([search]) },
      h("span", { class: "query" }, marked(name, past.question.words.trim().split(/\s+/))),
      " ",
      h("span", { class: "hint" }, facts.filter(Boolean).join(" · ")),
    ),
    iconButton("trash", t("workbenchForget", name), () => past.forget(stored)),
    isByTime &&
      pages.length > 0 &&
      h(
        "ul",
        { class: "own-pages" },
        pages.map((page) => pageItem(past, page, false)),
      ),
    matches.length > 0 && h("ul", { class: "matches" }, shown.map(matchItem)),
    more,
  );
}

/** @param {string} time */
export function dayHeading(time) {
  return new Date(time).toLocaleDateString(locale(), { dateStyle: "full" });
}

/** @param {string} time */
function dayOf(time) {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(locale(), { weekday: "short", day: "numeric", month: "short", year });
}

/** @param {Match} match */
function titleOf(match) {
  return headline(match) || t("untitled");
}

/** @param {(string | false | null)[]} facts */
function factsLine(facts) {
  return h("p", { class: "hint" }, facts.filter(Boolean).join(" · "));
}

/** @param {Match} match */
function siteOf({ url, site }) {
  const host = URL.parse(url ?? "")?.hostname || site;
  return host && h("span", { class: "hint" }, host.replace(/^www\./, ""));
}

/**
 * @param {Match} match
 * @param {Origin} origin
 */
function link(match, origin) {
  const href = hrefOf(match);
  const text = marked(titleOf(match), match.terms);
  if (!href) return h("span", {}, text);
  /** @param {MouseEvent} event */
  const onclick = (event) => noteOpened(event, match, origin);
  return h("a", { href, target: "_blank", rel: "noreferrer", onclick, onauxclick: onclick }, text);
}

/**
 * The part of the snippet that shows why the result matches, where its title does not.
 * @param {Match} match
 * @param {boolean} always Whether to show the snippet's start otherwise.
 */
function excerpt({ title, snippet, terms }, always) {
  const word = terms.find(
    (term) => !title.toLowerCase().includes(term.toLowerCase()) && snippet.includes(term),
  );
  if (!title || !snippet || !(word || always)) return null;
  const at = word ? snippet.indexOf(word) : 0;
  const start = at > EXCERPT_LENGTH / 2 ? snippet.lastIndexOf(" ", at - EXCERPT_LENGTH / 4) + 1 : 0;
  const end = Math.max(start + EXCERPT_LENGTH, at + (word?.length ?? 0));
  const text = `${start ? "…" : ""}${snippet.slice(start, end)}${end < snippet.length ? "…" : ""}`;
  return h("p", { class: "excerpt" }, marked(text, terms));
}
