/**
 * Tells which group of a new answer goes on from which of the last. Ids and labels change from page to
 * page, so it goes by the results that they share.
 */

/** @import {Group, Groups} from "./groups.js" */

/** @typedef {{key: string, label: string, colour?: number, rows: {key: string}[], parts: Outline[]}} Outline */

/**
 * As much of an answer's groups as it takes to know them again.
 * @typedef {{all: {key: string}[], clusters: Outline[], meanings: Outline[]}} Outlines
 */

const LEAST_LIKENESS = 0.5;

/** @type {Outlines} */
export const NO_GROUPS = { all: [], clusters: [], meanings: [] };

/**
 * The new groups, each under the key and colour of the one that it goes on from. A group in use keeps its
 * place, and stays even if the new answer has nothing like it.
 * @param {Outlines} before
 * @param {Groups} now
 * @param {(key: string) => boolean} inUse
 * @param {string} [pointedAt] This group keeps its place too, if it goes on.
 * @returns {Groups}
 */
export function followed(before, now, inUse, pointedAt) {
  const known = keysOf(before.all);
  const current = new Map(now.all.map((row) => [row.key, row]));

  /** @type {(group: Outline) => Group} */
  const carriedOver = (group) => ({
    ...group,
    rows: group.rows.flatMap((row) => {
      const same = current.get(row.key);
      return same ? { ...same, ...row, index: same.index, result: same.result } : [];
    }),
    parts: group.parts.map(carriedOver),
  });

  /** @type {(old: Outline[], fresh: Group[]) => Group[]} */
  const arranged = (old, fresh) => {
    const carried = old.map(carriedOver);
    const forebears = matched(carried, fresh, known);
    let groups = fresh.map((group) => {
      const { key = group.key, colour, parts = [] } = forebears.get(group) ?? {};
      return /** @type {Group} */ ({ ...group, key, colour, parts: arranged(parts, group.parts) });
    });
    const held = carried.map((group) => {
      const heir = groups.find(({ key }) => key === group.key);
      return inUse(group.key) ? (heir ?? group) : group.key === pointedAt && heir;
    });
    groups = groups.filter((group) => !held.includes(group));
    for (const [place, group] of held.entries()) if (group) groups.splice(place, 0, group);
    return groups;
  };

  return {
    ...now,
    clusters: coloured(arranged(before.clusters, now.clusters)),
    meanings: arranged(before.meanings, now.meanings),
  };
}

/**
 * The groups as plain data. What lies inside a closed group, or a closed meaning, is not worth keeping.
 * @param {Outlines} groups
 * @param {Set<string>} open
 * @returns {Outlines}
 */
export function outlined({ all, clusters, meanings }, open) {
  /** @param {{key: string}[]} rows */
  const bare = (rows) => rows.map(({ key }) => ({ key }));
  /** @type {(group: Outline) => Outline} */
  const outline = ({ key, label, colour, rows, parts }) => ({
    key,
    label,
    colour,
    rows: bare(rows),
    parts: open.has(key) ? parts.map(outline) : [],
  });
  return {
    all: bare(all),
    clusters: clusters.map(outline),
    meanings: meanings.filter(({ key }) => open.has(key)).map(outline),
  };
}

/** @param {{key: string}[]} rows */
export function keysOf(rows) {
  return new Set(rows.map(({ key }) => key));
}

/**
 * Pairs new groups with old ones, the most alike first. Results that have only now arrived do not count.
 * @param {Group[]} old
 * @param {Group[]} fresh
 * @param {Set<string>} known
 */
function matched(old, fresh, known) {
  const oldKeys = old.map((group) => keysOf(group.rows));
  const pairs = fresh.flatMap((heir) => {
    const rows = heir.rows.filter(({ key }) => known.has(key));
    return old.map((forebear, place) => {
      const shared = rows.filter(({ key }) => oldKeys[place].has(key)).length;
      const jaccard = shared / Math.max(1, rows.length + forebear.rows.length - shared);
      return { heir, forebear, likeness: jaccard + (heir.label === forebear.label ? LEAST_LIKENESS : 0) };
    });
  });
  /** @type {Map<Group, Group>} */
  const forebears = new Map();
  const taken = new Set();
  const alike = pairs.filter(({ likeness }) => likeness >= LEAST_LIKENESS);
  for (const { heir, forebear } of alike.sort((a, b) => b.likeness - a.likeness)) {
    if (forebears.has(heir) || taken.has(forebear)) continue;
    forebears.set(heir, forebear);
    taken.add(forebear);
  }
  return forebears;
}

/**
 * Gives each new cluster the first colour that is free.
 * @param {Group[]} clusters
 */
function coloured(clusters) {
  const used = new Set(clusters.map(({ colour }) => colour));
  const free = [...clusters.keys()].filter((colour) => !used.has(colour));
  return clusters.map((cluster) => ({ ...cluster, colour: cluster.colour ?? free.shift() }));
}
