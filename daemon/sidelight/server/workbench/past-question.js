/** What the user looks for in Past searches: its fields, and its form as a request. */

import { button, h, icon, t, withValue } from "./shared.js";

/**
 * @typedef {object} Question
 * @property {"searches" | "opened" | "stars"} list The last part of the route.
 * @property {string} words
 * @property {string} site
 * @property {string} since A local day, as YYYY-MM-DD.
 * @property {string} until Likewise, and that day is included.
 */

const NO_FILTERS = { words: "", site: "", since: "", until: "" };
/** @type {Question} */
export const EVERYTHING = { list: "searches", ...NO_FILTERS };

const LISTS = /** @type {const} */ ([
  ["searches", "pastAll"],
  ["opened", "pastOpened"],
  ["stars", "pastStarred"],
]);
// As in store/question.py and server/history_routes.py.
const MAX_WORDS_LENGTH = 500;
const MAX_SITE_LENGTH = 300;
// A date field passes through the years 2, 20 and 202 while 2027 is typed.
const DAYS = { min: "1971-01-01", max: "2999-12-31" };

/** @param {Question} question */
export function isFiltered({ words, site, since, until }) {
  return Boolean(words.trim() || site.trim() || since || until);
}

/**
 * Throws an error that is fit to show, if a text is too long.
 * @param {Question} question
 * @param {Record<string, string>} more
 */
export function pathOf({ list, words, site, since, until }, more) {
  if (words.length > MAX_WORDS_LENGTH) throw new Error(t("workbenchTextTooLong", MAX_WORDS_LENGTH));
  if (site.length > MAX_SITE_LENGTH) throw new Error(t("workbenchTextTooLong", MAX_SITE_LENGTH));
  const parameters = { q: words, site, since: midnight(since, 0), before: midnight(until, 1), ...more };
  return `/v1/${list}?${new URLSearchParams(parameters)}`;
}

/**
 * @param {Question} question
 * @param {(changes: Partial<Question>) => void} change
 */
export function questionFields(question, change) {
  /** @type {(name: keyof typeof NO_FILTERS, props: object) => ReturnType<typeof h>} */
  const input = (name, props) =>
    h("input", {
      ...props,
      autocomplete: "off",
      value: question[name],
      oninput: withValue((value) => change({ [name]: value })),
    });
  /** @type {(label: string, control: ReturnType<typeof h>) => ReturnType<typeof h>} */
  const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);
  const lists = LISTS.map(([list, label]) =>
    h(
      "button",
      {
        type: "button",
        class: "chip",
        "aria-pressed": list === question.list,
        onclick: () => change({ list }),
      },
      t(label),
    ),
  );
  const prompt = t("workbenchFind");
  return h(
    "search",
    {},
    h(
      "div",
      { class: "words" },
      icon("search"),
      input("words", { type: "search", dir: "auto", placeholder: prompt, "aria-label": prompt }),
    ),
    h("div", { class: "buttons", role: "group", "aria-label": t("pastShow") }, lists),
    field(t("pastSite"), input("site", { placeholder: "example.org", spellcheck: "false" })),
    field(t("pastSince"), input("since", { type: "date", ...DAYS })),
    field(t("pastUntil"), input("until", { type: "date", ...DAYS })),
    button(t("pastClear"), () => change(NO_FILTERS), { disabled: !isFiltered(question) }),
  );
}

/**
 * @param {string} day
 * @param {number} daysLater
 */
function midnight(day, daysLater) {
  if (day < DAYS.min || day > DAYS.max || day.length !== DAYS.max.length) return "";
  const time = new Date(`${day}T00:00`);
  time.setDate(time.getDate() + daysLater);
  return time.toISOString();
}
