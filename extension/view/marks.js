/** What the user has opened and starred, as the view shows it. */

import { headline } from "./answer.js";
import { h } from "./dom.js";
import { rowsOf } from "./groups.js";
import { starButton } from "./star.js";
import { locale, t } from "./strings.js";

/** @import {Answer, Mark} from "./answer.js" */
/** @import {Row} from "./groups.js" */
/** @import {AnswerView} from "./view.js" */

const DAY_MS = 86_400_000;
const DAYS_A_WEEK = 7;

/**
 * Marks count in the latest answer, but the view may still show an earlier one. Row keys fit both.
 * @param {Answer} answer
 * @param {Mark[]} marks
 */
export function marksByRow(answer, marks) {
  const rows = marks.length > 0 ? rowsOf(answer.results) : [];
  return new Map(marks.map((mark) => [rows[mark.index].key, mark]));
}

/**
 * @param {AnswerView} view
 * @param {Row} row
 */
export function starOf({ actions: { setStarred }, marks }, { key, result }) {
  const star = marks.get(key)?.star ?? null;
  return setStarred && starButton(headline(result), star !== null, () => setStarred(result, star));
}

/**
 * @param {AnswerView} view
 * @param {Row} row
 */
export function openedMark({ marks }, { key }) {
  const opened = marks.get(key)?.opened;
  return opened ? h("p", { class: "opened" }, openedWhen(opened)) : null;
}

/**
 * "Opened today", "Opened on Tuesday", or from a week back "Opened on 3 March".
 * @param {string} time ISO 8601.
 */
export function openedWhen(time, now = new Date()) {
  const opened = new Date(time);
  // Rounded, since a day on which the clocks change is an hour shorter or longer.
  const daysAgo = Math.round((midnightOf(now) - midnightOf(opened)) / DAY_MS);
  if (daysAgo <= 0) return t("openedToday");
  if (daysAgo === 1) return t("openedYesterday");
  if (daysAgo < DAYS_A_WEEK)
    return t("openedOnWeekday", opened.toLocaleDateString(locale(), { weekday: "long" }));
  const year = opened.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return t("openedOnDate", opened.toLocaleDateString(locale(), { day: "numeric", month: "long", year }));
}

/** @param {Date} date */
function midnightOf(date) {
  return new Date(date).setHours(0, 0, 0, 0);
}
