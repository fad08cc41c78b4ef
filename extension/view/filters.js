/** The kind and period that the user has narrowed one search to. */

import { periodsOf } from "./dates.js";

/** @import {Row} from "./groups.js" */

/** @typedef {typeof NO_FILTERS} Filters */

export const NO_FILTERS = { kind: "", period: "" };

/** @param {Filters} filters */
export function isFiltering({ kind, period }) {
  return Boolean(kind || period);
}

/**
 * @param {Filters} filters
 * @param {string} language
 * @returns {(row: Row) => boolean}
 */
export function passing({ kind, period }, language) {
  return ({ result }) => {
    if (kind && result.kind !== kind) return false;
    return !period || (result.date !== null && periodsOf(result.date, language).includes(period));
  };
}
