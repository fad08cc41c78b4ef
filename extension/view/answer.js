/** The daemon's answer. `daemon/sidelight/answer.py` says what each field means. */

import { webAddress } from "./web-address.js";

/**
 * @typedef {object} Result
 * @property {number} rank
 * @property {string} title
 * @property {string} snippet
 * @property {string | null} url
 * @property {string | null} link
 * @property {string | null} site The registrable domain.
 * @property {string | null} host
 * @property {string | null} date
 * @property {string} summary
 * @property {number | null} repeat_of
 * @property {string | null} kind
 */

/**
 * @typedef {object} Cluster
 * @property {string} id
 * @property {string} label
 * @property {{index: number, degree: number, terms: string[]}[]} members
 * @property {{label: string, terms: string[], extent: number[]}[]} concepts
 * @property {Cluster[]} aspects
 */

/** @typedef {{index: number, like: number | null, terms: string[], label: string}} Find */
/**
 * `starred_in` is the search that gave the star.
 * @typedef {{index: number, opened: string | null, star: string | null, starred_in?: string | null}} Mark
 */
/** @typedef {Pick<Result, "title" | "snippet" | "url" | "link" | "site"> & Omit<Mark, "index">} RecalledPage */
/** @typedef {{label: string, count: number, indexes: number[]}} Mention */

/**
 * Only a search that was joined from pages has `search` and the fields after it.
 * @typedef {object} Answer
 * @property {string} query
 * @property {string} language
 * @property {boolean} exact
 * @property {boolean} meanings
 * @property {number | null} n
 * @property {number | null} delta
 * @property {Cluster[]} clusters
 * @property {number[]} other
 * @property {Find[]} finds
 * @property {Find[]} [spare_finds]
 * @property {Mention[]} also_means
 * @property {Result[]} results
 * @property {string | null} [model]
 * @property {{cause: "missing" | "damaged" | "failed" | "language", command: string} | null} [model_notice]
 * @property {string} [search]
 * @property {number[]} [pages]
 * @property {boolean} [saved]
 * @property {string} [warning]
 * @property {Mark[]} [marks]
 * @property {RecalledPage[]} [recalled]
 * @property {boolean} [can_star]
 * @property {boolean} [records_opened]
 */

/**
 * Where a result's title leads: to its own address, or else through the engine's redirect.
 * @param {{url?: string | null, link?: string | null}} result
 */
export function hrefOf({ url, link }) {
  return (webAddress(url) ?? webAddress(link))?.href;
}

/** @param {Pick<Result, "title" | "snippet">} result */
export function headline({ title, snippet }) {
  return title.trim() || snippet.trim().replace(/^(.{80}).+/su, "$1…");
}
