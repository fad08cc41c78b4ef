/**
 * Tracks groups from one answer to the next, so that they keep their key, colour and position. Ids and labels
 * change as pages arrive, so groups are matched by the Jaccard similarity of their results.
 */

import { COLOURS } from "./paint.js";

/** @import {Group, Groups} from "./groups.js" */

/** @typedef {{key: string, label: string, colour?: number, rows: {key: string}[], parts: Snapshot[]}} Snapshot */

/**
 * The part of an answer's groups that tracking needs, as plain data.
 * @typedef {{all: {key: string}[], clusters: Snapshot[], meanings: Snapshot[]}} Snapshots
 */

const MIN_SIMILARITY = 0.5;

/** @type {Snapshots} */
export const NO_GROUPS = { all: [], clusters: [], meanings: [] };

/**
 * The new groups, each with the key and colour of its predecessor. A group that is in use keeps its position,
 * and stays even if it has no successor.
 * @param {Snapshots} before
 * @param {Groups} now
 * @param {(key: string) => boolean} inUse Whether a group is open or ticked.
 * @param {string} [pointedAt] This group keeps its position too, if it has a successor.
 * @returns {Groups}
 */
export function trackGroups(before, now, inUse, pointedAt) {
  const known = keysOf(before.all);
  const current = new Map(now.all.map((row) => [row.key, row]));

  /** An old group with the new answer's indexes. @type {(group: Snapshot) => Group} */
  const reindexed = (group) => ({
    ...group,
    rows: group.rows.flatMap((row) => {
      const same = current.get(row.key);
      return same ? { ...same, ...row, index: same.index, result: same.result } : [];
    }),
    parts: group.parts.map(reindexed),
  });

  /** @type {(snapshots: Snapshot[], newGroups: Group[]) => Group[]} */
  const track = (snapshots, newGroups) => {
    const oldGroups = snapshots.map(reindexed);
    const predecessors = matchGreedily(oldGroups, newGroups, known);
    const tracked = newGroups.map((group) => {
      const { key = group.key, colour, parts = [] } = predecessors.get(group) ?? {};
      return /** @type {Group} */ ({ ...group, key, colour, parts: track(parts, group.parts) });
    });
    const fixedByPosition = oldGroups.map((group) => {
      const successor = tracked.find(({ key }) => key === group.key);
      if (inUse(group.key)) return successor ?? group;
      return group.key === pointedAt ? successor : undefined;
    });
    const groups = tracked.filter((group) => !fixedByPosition.includes(group));
    for (const [position, group] of fixedByPosition.entries()) if (group) groups.splice(position, 0, group);
    return groups;
  };

  return {
    ...now,
    clusters: assignColours(track(before.clusters, now.clusters)),
    meanings: track(before.meanings, now.meanings),
  };
}

/**
 * The groups as plain data. To keep it small, closed meanings and the parts of closed groups are left out.
 * @param {Snapshots} groups
 * @param {Set<string>} open
 * @returns {Snapshots}
 */
export function snapshotOf({ all, clusters, meanings }, open) {
  /** @param {{key: string}[]} rows */
  const keysOnly = (rows) => rows.map(({ key }) => ({ key }));
  /** @type {(group: Snapshot) => Snapshot} */
  const snapshot = ({ key, label, colour, rows, parts }) => ({
    key,
    label,
    colour,
    rows: keysOnly(rows),
    parts: open.has(key) ? parts.map(snapshot) : [],
  });
  return {
    all: keysOnly(all),
    clusters: clusters.map(snapshot),
    meanings: meanings.filter(({ key }) => open.has(key)).map(snapshot),
  };
}

/** @param {{key: string}[]} rows */
export function keysOf(rows) {
  return new Set(rows.map(({ key }) => key));
}

/**
 * Each new group's predecessor, pairing the most similar first. An equal label is enough for a match.
 * @param {Group[]} oldGroups
 * @param {Group[]} newGroups
 * @param {Set<string>} known The results of the old answer. Others do not count towards similarity.
 */
function matchGreedily(oldGroups, newGroups, known) {
  const oldKeys = oldGroups.map((group) => keysOf(group.rows));
  const pairs = newGroups.flatMap((successor) => {
    const rows = successor.rows.filter(({ key }) => known.has(key));
    return oldGroups.map((predecessor, position) => {
      const shared = rows.filter(({ key }) => oldKeys[position].has(key)).length;
      const jaccard = shared / Math.max(1, rows.length + predecessor.rows.length - shared);
      const labelBonus = successor.label === predecessor.label ? MIN_SIMILARITY : 0;
      return { successor, predecessor, similarity: jaccard + labelBonus };
    });
  });
  /** @type {Map<Group, Group>} */
  const predecessors = new Map();
  const taken = new Set();
  const similar = pairs.filter(({ similarity }) => similarity >= MIN_SIMILARITY);
  for (const { successor, predecessor } of similar.sort((a, b) => b.similarity - a.similarity)) {
    if (predecessors.has(successor) || taken.has(predecessor)) continue;
    predecessors.set(successor, predecessor);
    taken.add(predecessor);
  }
  return predecessors;
}

/**
 * The first clusters keep their colours, or take those that are free. The others have none.
 * @param {Group[]} clusters
 */
function assignColours(clusters) {
  const used = new Set(clusters.slice(0, COLOURS.length).map(({ colour }) => colour));
  const free = [...COLOURS.keys()].filter((colour) => !used.has(colour));
  return clusters.map((cluster, position) => ({
    ...cluster,
    colour: position < COLOURS.length ? (cluster.colour ?? free.shift()) : undefined,
  }));
}
