/** The words, kind, site and period that the user has narrowed one search to. */

import { periodsOf } from "./dates.js";

/** @import {Row} from "./groups.js" */

/** @typedef {typeof NO_FILTERS} Filters */

export const NO_FILTERS = { words: "", kind: "", site: "", period: "" };

const APOSTROPHES = /[‘’‚ʼ´`]/g;
const DASHES = /\p{Dash}/gu;

/**
 * The words to look for, without the quotes that people put round them.
 * @param {string} typed
 */
export function termsOf(typed) {
  return typed
    .replace(APOSTROPHES, "'")
    .replace(/(?!')\p{Quotation_Mark}/gu, " ")
    .split(/\s+/)
    .map((word) => word.replace(/^'+|'+$/g, ""))
    .filter(Boolean);
}

/** @param {Filters} filters */
export function isFiltering({ words, kind, site, period }) {
  return Boolean(termsOf(words).length || kind || site || period);
}

/**
 * @param {Filters} filters
 * @param {string} language
 * @returns {(row: Row) => boolean}
 */
export function passing({ words, kind, site, period }, language) {
  const wanted = termsOf(words).map(folded);
  return ({ result }) => {
    if ((kind && result.kind !== kind) || (site && result.site !== site)) return false;
    if (period && !(result.date && periodsOf(result.date, language).includes(period))) return false;
    if (wanted.length === 0) return true;
    const text = folded(`${result.title} ${result.snippet} ${result.site ?? ""}`);
    return wanted.every((word) => text.includes(word));
  };
}

/**
 * Without case, accents and typography, as people type.
 * @param {string} text
 */
function folded(text) {
  return text
    .replace(APOSTROPHES, "'")
    .replace(DASHES, "-")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replaceAll("ı", "i");
}
