/** Turns an answer's clusters, sub-topics and meanings into one type, `Group`, which the view can open. */

import { t } from "./strings.js";

/** @import {Answer, Cluster, Mention, Result} from "./answer.js" */

/**
 * A result in a group. Unlike `index`, its `key` outlasts the arrival of an earlier page.
 * @typedef {{key: string, index: number, result: Result, terms: string[], degree: number}} Row
 */

/**
 * `parts` are a cluster's aspects if it has any, or else its sub-topics. Only the first clusters have a `colour`.
 * @typedef {{key: string, label: string, colour?: number, rows: Row[], parts: Group[]}} Group
 */

/**
 * `all` has a row for each result, by index. `other` is filled last, with what no listed group holds.
 * @typedef {{all: Row[], clusters: Group[], other: Group, meanings: Group[]}} Groups
 */

const MOST_SUBTOPICS = 6;
const TOP_RANKS = 10;

/**
 * @param {Answer} answer
 * @returns {Groups}
 */
export function groupsOf(answer) {
  const all = rowsOf(answer.results);
  /** @param {Mention} mention */
  const mentioned = ({ label, indexes }) =>
    newGroup(
      label,
      indexes.map((index) => ({ ...all[index], terms: [label] })),
    );
  // Two keys, so that an open "All results" does not turn into an open "Other results" when groups arrive.
  const otherKey = answer.clusters.length ? "otherResults" : "allResults";
  return {
    all,
    clusters: answer.clusters.map((cluster) => clusterGroup(cluster, all)),
    other: { key: otherKey, label: t(otherKey), rows: [], parts: [] },
    meanings: answer.also_means.map(mentioned),
  };
}

/**
 * @param {Result[]} results
 * @returns {Row[]}
 */
export function rowsOf(results) {
  /** @type {Map<string, number>} */
  const seen = new Map();
  return results.map((result, index) => {
    const identity = digest(result.url ?? `${result.title}\n${result.snippet}`);
    const copy = (seen.get(identity) ?? 0) + 1;
    seen.set(identity, copy);
    return { key: `${identity} ${copy}`, index, result, terms: [], degree: 1 };
  });
}

/**
 * FNV-1a. A saved place names many results, so their keys are short.
 * @param {string} text
 */
function digest(text) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash.toString(36);
}

/** Random, so that it differs from the keys in a restored place too. `tracking.js` passes it on to later answers. */
export const newKey = () => Math.random().toString(36);

/** @type {(label: string, rows: Row[], parts?: Group[]) => Group} */
const newGroup = (label, rows, parts = []) => ({ key: newKey(), label, rows, parts });

/**
 * @param {Cluster} cluster
 * @param {Row[]} all
 * @returns {Group}
 */
function clusterGroup(cluster, all) {
  const rows = cluster.members.map(({ index, terms, degree }) => ({ ...all[index], terms, degree }));
  const aspects = cluster.aspects.map((aspect) => clusterGroup(aspect, all));
  return newGroup(cluster.label, rows, aspects.length ? aspects : subtopics(cluster, rows));
}

/**
 * The concepts that narrow a cluster down, each under a label of its own.
 * @param {Cluster} cluster
 * @param {Row[]} members
 */
function subtopics(cluster, members) {
  const labels = new Set([cluster.label.toLowerCase()]);
  /** @type {Group[]} */
  const parts = [];
  for (const { label, terms, extent } of cluster.concepts) {
    if (parts.length === MOST_SUBTOPICS) break;
    const inExtent = new Set(extent);
    const rows = members.filter((row) => inExtent.has(row.index));
    if (labels.has(label.toLowerCase()) || stories(rows).length < 2 || rows.length === members.length)
      continue;
    labels.add(label.toLowerCase());
    const marked = rows.map((row) => ({ ...row, terms: [...row.terms, ...terms] }));
    parts.push(newGroup(label, marked));
  }
  return parts;
}

/**
 * The rows by story: each result with its repeats after it. A story counts once.
 * @template {Row} Item
 * @param {Item[]} rows
 */
export function stories(rows) {
  return [...Map.groupBy(rows, (row) => row.result.repeat_of ?? row.index).values()];
}

/** @param {Row} row */
export function isBuried({ result }) {
  return result.rank > TOP_RANKS;
}

/**
 * The groups with only the rows that pass, and without those that are left empty.
 * @param {Group[]} groups
 * @param {(row: Row) => boolean} passes
 * @returns {Group[]}
 */
export function narrowed(groups, passes) {
  return groups
    .map((group) => ({ ...group, rows: group.rows.filter(passes), parts: narrowed(group.parts, passes) }))
    .filter((group) => group.rows.length > 0);
}

/**
 * The rows of all the groups, each once, by rank.
 * @param {{rows: Row[]}[]} groups
 */
export function union(groups) {
  const rows = groups.flatMap((group) => group.rows);
  return [...Map.groupBy(rows, (row) => row.index).values()]
    .map((copies) => ({ ...copies[0], terms: copies.flatMap((row) => row.terms) }))
    .sort((a, b) => a.result.rank - b.result.rank);
}

/**
 * Gives the rows whose highest degree of membership is in this cluster, or all its rows if there are none.
 * @param {Group[]} clusters
 * @returns {(cluster: Group) => Row[]}
 */
export function primaryRows(clusters) {
  /** @type {number[]} */
  const best = [];
  for (const { index, degree } of clusters.flatMap((cluster) => cluster.rows)) {
    best[index] = Math.max(best[index] ?? 0, degree);
  }
  return ({ rows }) => {
    const own = rows.filter((row) => row.degree >= best[row.index]);
    return own.length ? own : rows;
  };
}
