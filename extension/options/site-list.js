/** Reads and writes lists of sites: typed ones, and uBlacklist's (https://ublacklist.github.io/docs/advanced-features). */

import { domainOf, ONE_HOST } from "../view/sites.js";

/** @import {SiteLists} from "../view/sites.js" */

const FRONT_MATTER = /^---.*?^---/ms;
const COMMENT = /(^|\s)#.*/;
/** `@` unblocks, and `@1` highlights. */
const PREFIX = /^(@\d*)?\s*(.*)$/s;
/** A match pattern that covers every path of a host. */
const WHOLE_SITE_PATTERN = /^(?:\*|https?):\/\/(\*\.)?([^/*]+)\/\*$/i;
const TYPED_SITE = /^(?:https?:\/\/)?(?:\*\.)?([^/*]+\.[^/*]+)\/?$/i;
const HOST = /^[\w-]+(\.[\w-]+)*$/;

/**
 * `plain` rules take the standing that the user chose; `highlighted` ones are pinned. `skipped` counts the
 * lines that are not about whole sites, such as paths, titles and regular expressions.
 * @param {string} text
 */
export function readSiteList(text) {
  const lines = withoutFrontMatter(text)
    .split(/[\r\n]+/)
    .map((line) => line.replace(COMMENT, "").trim())
    .filter(Boolean);
  /** @type {Record<"plain" | "highlighted", Set<string>>} */
  const found = { plain: new Set(), highlighted: new Set() };
  const unblocked = [];
  let skipped = 0;
  for (const line of lines) {
    const [, prefix, body] = PREFIX.exec(line) ?? [];
    const rules = rulesIn(body);
    if (rules.length === 0) skipped += 1;
    else if (prefix === "@") unblocked.push(...rules);
    else for (const rule of rules) found[prefix ? "highlighted" : "plain"].add(rule);
  }
  // An unblock rule cancels the same block rule. Sidelight has no narrower exceptions.
  for (const rule of unblocked) if (!found.plain.delete(rule)) skipped += 1;
  return { plain: [...found.plain], highlighted: [...found.highlighted], skipped };
}

/**
 * A list that uBlacklist reads too. Pinned sites are highlight rules.
 * @param {SiteLists} lists
 */
export function writeSiteList({ hiddenSites, pinnedSites }) {
  /** @param {string} rule */
  const pattern = (rule) => `*://${rule.startsWith(ONE_HOST) ? "" : "*."}${domainOf(rule)}/*\n`;
  return [...pinnedSites.map((rule) => `@1${pattern(rule)}`), ...hiddenSites.map(pattern)].join("");
}

/** @param {string} text */
function withoutFrontMatter(text) {
  const trimmed = text.trimStart();
  return trimmed.startsWith("---") ? trimmed.replace(FRONT_MATTER, "") : trimmed;
}

/**
 * None, unless every word of the line names a site.
 * @param {string} line
 * @returns {string[]}
 */
function rulesIn(line) {
  const words = line.split(/[\s,;]+/).filter(Boolean);
  const rules = words.flatMap((word) => ruleOf(word) ?? []);
  return rules.length === words.length ? rules : [];
}

/** @param {string} word */
function ruleOf(word) {
  const [isPattern, subdomains, patternHost] = WHOLE_SITE_PATTERN.exec(word) ?? [];
  const written = patternHost ?? TYPED_SITE.exec(word)?.[1] ?? "";
  // This gives lower case and Punycode, as a result's address has.
  const address = URL.parse(`https://${written}`);
  if (!address || address.username || !HOST.test(address.hostname)) return null;
  if (!isPattern) return address.hostname.replace(/^www\.(?=.+\.)/, "");
  return subdomains ? address.hostname : ONE_HOST + address.hostname;
}
