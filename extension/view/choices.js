/** The groups that the user has ticked or hidden. Each is remembered as its results, whatever the groups become. */

import { newKey, primaryRows, union } from "./groups.js";
import { keysOf } from "./tracking.js";

/** @import {Group, Groups, Row} from "./groups.js" */
/** @import {Snapshots} from "./tracking.js" */

/** @typedef {{key: string, label: string, rows: {key: string}[]}} Choice */

export class Choices {
  /** @param {{ticked?: Choice[], hidden?: Choice[]}} saved */
  constructor({ ticked = [], hidden = [] } = {}) {
    this.ticked = ticked;
    this.hidden = hidden;
  }

  /** @param {string} key */
  isTicked(key) {
    return this.ticked.some((choice) => choice.key === key);
  }

  /** @param {Group} cluster */
  tick(cluster) {
    this.ticked.push(choice(cluster, cluster.rows));
  }

  /**
   * Hides a cluster's results, but for those that belong more to another.
   * @param {Group} cluster
   * @param {Group[]} clusters
   */
  hide(cluster, clusters) {
    this.release(cluster.key);
    this.hidden.push({ ...choice(cluster, primaryRows(clusters)(cluster)), key: newKey() });
  }

  /** @param {string} key */
  release(key) {
    this.ticked = this.ticked.filter((choice) => choice.key !== key);
    this.hidden = this.hidden.filter((choice) => choice.key !== key);
  }

  /**
   * The groups, with each ticked cluster's results as the user ticked them. A new answer is matched against these.
   * @param {Snapshots} groups
   * @returns {Snapshots}
   */
  asTicked(groups) {
    const clusters = groups.clusters.map((cluster) => ({
      ...cluster,
      ...this.ticked.find(({ key }) => key === cluster.key),
    }));
    return { ...groups, clusters };
  }

  /**
   * Adds newly read results to the ticked or hidden choice that their cluster continues.
   * @param {Group[]} clusters
   * @param {Set<string>} known The results of the previous answer, which stay as the user chose.
   */
  addNewResults(clusters, known) {
    /** @type {(target: Choice, rows: Row[]) => void} */
    const add = (target, rows) => {
      target.rows = target.rows.concat(rows.flatMap(({ key }) => (known.has(key) ? [] : { key })));
    };
    for (const ticked of this.ticked) add(ticked, clusters.find(({ key }) => key === ticked.key)?.rows ?? []);
    const primaryLists = clusters.map(primaryRows(clusters));
    for (const hidden of this.hidden) {
      const keys = keysOf(hidden.rows);
      for (const rows of primaryLists) {
        const earlier = rows.filter(({ key }) => known.has(key));
        // One stray result does not make a new group the hidden one.
        if (earlier.length >= Math.min(2, keys.size) && mostlyIn(earlier, keys)) add(hidden, rows);
      }
    }
  }

  /**
   * The groups as they are listed. A ticked cluster holds all that was ticked. One that is mostly hidden,
   * or has a hidden one's name, goes, and what is left of it joins the other results.
   * @param {Groups} groups
   * @returns {Groups}
   */
  appliedTo(groups) {
    const hidden = this.hiddenRows();
    const primaryRowsOf = primaryRows(groups.clusters);
    const gone = groups.clusters.filter(
      (cluster) =>
        mostlyIn(primaryRowsOf(cluster), hidden) || this.hidden.some(({ label }) => label === cluster.label),
    );
    const clusters = groups.clusters
      .filter((cluster) => !gone.includes(cluster))
      .map((cluster) => {
        const ticked = keysOf(this.ticked.find(({ key }) => key === cluster.key)?.rows ?? []);
        if (ticked.size === 0) return cluster;
        return {
          ...cluster,
          rows: union([cluster, { rows: groups.all.filter(({ key }) => ticked.has(key)) }]),
        };
      });
    const listed = keysOf([...clusters, ...groups.meanings].flatMap(({ rows }) => rows));
    const left = groups.all.filter(({ key }) => !listed.has(key));
    return { ...groups, clusters, other: { ...groups.other, rows: left } };
  }

  hiddenRows() {
    return keysOf(this.hidden.flatMap(({ rows }) => rows));
  }
}

/** @type {(group: Group, rows: Row[]) => Choice} */
const choice = ({ key, label }, rows) => ({ key, label, rows: rows.map(({ key }) => ({ key })) });

/** @type {(rows: Row[], keys: Set<string>) => boolean} */
const mostlyIn = (rows, keys) => rows.filter(({ key }) => keys.has(key)).length > rows.length / 2;
