/** Kinds of source: forums, documentation, shops and so on. */

import { rowsOf, stories } from "./groups.js";
import { counted, t } from "./strings.js";

/** @import {Answer} from "./answer.js" */
/** @import {Group, Row} from "./groups.js" */

/** In a fixed order, so that a kind is always in about the same place. What people most often miss leads. */
const KINDS = ["official", "forum", "docs", "code", "video", "paper", "news", "reference", "shop"];

/**
 * A group for each kind among the rows, with the kind as its key.
 * @param {Row[]} rows
 * @param {string} [always] This kind has a group even if it is empty.
 * @returns {Group[]}
 */
export function byKind(rows, always = "") {
  return KINDS.map((kind) => ({
    key: kind,
    label: t(`kind_${kind}`),
    rows: rows.filter(({ result }) => result.kind === kind),
    parts: [],
  })).filter((group) => group.rows.length > 0 || group.key === always);
}

/**
 * What an answer holds, in a few words: "3 meanings · 2 forums". One page of a kind is not worth the room.
 * @param {Answer} answer
 */
export function contents({ clusters, meanings, also_means, results }) {
  const groups = clusters.length + (meanings ? also_means.length : 0);
  const kinds = byKind(rowsOf(results))
    .filter(({ rows }) => stories(rows).length > 1 && rows.length < results.length)
    .map(({ key, rows }) => counted(`kinds_${key}`, stories(rows).length));
  const lead = groups > 1 ? [meanings ? counted("meanings", groups) : counted("groups", groups)] : [];
  return [...lead, ...kinds].slice(0, 2).join(" · ");
}
