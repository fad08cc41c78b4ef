/** Which sections stand under the box: the groups or the matches, and then the finds. */

import { chosenSection, filteredSection, groupList } from "./clusters.js";
import { h } from "./dom.js";
import { isFiltering } from "./filters.js";
import { chooseFinds } from "./finds.js";
import { union } from "./groups.js";
import { firstInSight } from "./results.js";
import { findsSection, meaningsSection } from "./sections.js";
import { t } from "./strings.js";
import { keysOf } from "./tracking.js";
import { buriedFirst, matchesSection } from "./want.js";

/** @import {AnswerView} from "./view.js" */
/** @import {Answer} from "./answer.js" */
/** @import {Group, Row} from "./groups.js" */

/**
 * The matches stand in for the groups.
 * @param {AnswerView} view
 * @param {Answer} answer
 * @param {Row[]} listed
 */
export function steeredLayout(view, answer, listed) {
  const byKey = new Map(view.groups?.all.map((row) => [row.key, row]));
  const ranked = (view.matching.ranking?.matches ?? []).flatMap(({ key, terms }) => {
    const row = byKey.get(key);
    return row ? { ...row, terms } : [];
  });
  const listedKeys = keysOf(listed);
  const shown = ranked.filter(({ key }) => listedKeys.has(key));
  const hidden = ranked.filter(({ key }) => !listedKeys.has(key));
  const matches = view.wish.like ? buriedFirst(shown) : shown;
  const sections = [matchesSection(view, matches, hidden), findsSections(view, answer, matches, [matches])];
  return { sections, activeGroups: [] };
}

/**
 * @param {AnswerView} view
 * @param {Answer} answer
 * @param {Row[]} listed
 * @param {Record<"clusters" | "other" | "meanings", Group[]>} groups As they are filtered.
 */
export function groupedLayout(view, answer, listed, { clusters, other, meanings }) {
  /** @param {Group[]} some */
  const opened = (some) =>
    some.filter(({ key }) => view.open.has(key)).flatMap((group) => view.pathInto(group).slice(-1));
  const ticked = clusters.filter(({ key }) => view.choices.isTicked(key));
  const openGroups = opened([...clusters, ...other]);
  const activeGroups = [...ticked, ...openGroups, ...opened(meanings)];
  // With no group to look in, what passes a filter is listed at once.
  const listsFiltered = activeGroups.length === 0 && listed.length > 0 && isFiltering(view.filters);
  const openLists = openGroups.map(({ rows }) => rows);
  if (ticked.length > 0) openLists.push(union(ticked));
  if (listsFiltered) openLists.push(listed);
  const noGroups = view.canLookDeeper ? "noGroupsYet" : "noGroups";
  const emptiness = listed.length === 0 ? "nothingPasses" : answer.clusters.length === 0 && noGroups;
  const sections = [
    answer.results.length > 0 && emptiness && h("p", { class: "hint empty" }, t(emptiness)),
    listed.length > 0 && groupList(view, clusters, other, ticked.length > 0),
    ticked.length > 0 && chosenSection(view, ticked),
    listsFiltered && filteredSection(view, listed),
    findsSections(view, answer, openLists.length > 0 ? openLists.flat() : listed, openLists),
    !listsFiltered && meaningsSection(view, meanings),
  ];
  return { sections, activeGroups };
}

/**
 * @param {AnswerView} view
 * @param {Answer} answer
 * @param {Row[]} rows Finds come from among these.
 * @param {Row[][]} openLists What leads one of these is in sight already.
 */
function findsSections(view, answer, rows, openLists) {
  const inSight = keysOf(openLists.flatMap((list) => firstInSight(view, list)));
  const eligible = rows.filter(({ key }) => !inSight.has(key) && !view.wasOpened(key));
  const { likeOpened, finds } = chooseFinds(view, answer, eligible);
  return [findsSection(view, "likeOpened", likeOpened), findsSection(view, "finds", finds)];
}
