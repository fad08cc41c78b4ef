/** A result's date is ISO 8601 where it is a calendar date, and otherwise as written: "3 days ago". */

import { locale, t } from "./strings.js";

const DAY = 86_400_000;
const ISO_DATE = /^\d{4}-\d\d(-\d\d)?$/;
const DAYS_IN = { minute: 1 / 1440, hour: 1 / 24, day: 1, week: 7, month: 30, year: 365 };
const RECENT = /** @type {const} */ (["week", "month", "year"]);

/** @param {string} date */
export function shownDate(date) {
  const [iso, day] = ISO_DATE.exec(date) ?? [];
  if (!iso) return date;
  return new Date(iso).toLocaleDateString(locale(), {
    year: "numeric",
    month: "short",
    day: day ? "numeric" : undefined,
    timeZone: "UTC",
  });
}

/**
 * The periods that a date falls in: some of "week", "month" and "year", and a year such as "2024".
 * @param {string} date
 * @param {string} language
 * @returns {string[]}
 */
export function periodsOf(date, language) {
  const time = ISO_DATE.test(date) ? Date.parse(date) : Date.now() - daysAgo(date, language) * DAY;
  if (Number.isNaN(time)) return date.match(/\b\d{4}\b/) ?? [];
  const age = Math.floor((Date.now() - time) / DAY);
  return [
    ...RECENT.filter((unit) => age >= -1 && age <= DAYS_IN[unit]),
    `${new Date(time).getUTCFullYear()}`,
  ];
}

/**
 * Periods as the options of a <select>, the latest first.
 * @param {Set<string>} periods
 */
export function periodOptions(periods) {
  const years = [...periods].filter(Number).sort().reverse();
  return [
    ...RECENT.filter((unit) => periods.has(unit)).map((unit) => [unit, periodName(unit)]),
    ...years.map((year) => [year, year]),
  ];
}

/** @param {string} period */
export function periodName(period) {
  return Number(period) ? period : t(`past_${period}`);
}

/**
 * Reads "3 days ago" by asking how the results' language, or the user's, would write each such span.
 * @param {string} date
 * @param {string} language
 */
function daysAgo(date, language) {
  const count = Number(date.match(/\d{1,3}/)?.[0] ?? 1);
  /** @param {string} text */
  const bare = (text) => text.toLowerCase().replace(/[\s.]/g, "");
  for (const format of relativeFormats(language)) {
    for (const [unit, days] of Object.entries(DAYS_IN)) {
      const written = format.format(-count, /** @type {Intl.RelativeTimeFormatUnit} */ (unit));
      if (bare(written) === bare(date)) return count * days;
    }
  }
  return Number.NaN;
}

/** @type {Record<string, Intl.RelativeTimeFormat[]>} */
const formats = {};

/** @param {string} language */
function relativeFormats(language) {
  formats[language] ??= [language, navigator.language, "en"].flatMap((tag) => [
    new Intl.RelativeTimeFormat(tag),
    new Intl.RelativeTimeFormat(tag, { numeric: "auto" }),
    new Intl.RelativeTimeFormat(tag, { style: "short" }),
  ]);
  return formats[language];
}
