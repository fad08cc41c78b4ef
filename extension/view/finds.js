/** Chooses the finds to show, from what the user is doing. */

import { isBuried, stories } from "./groups.js";
import { t } from "./strings.js";
import { sharedWords } from "./want.js";

/** @import {AnswerView} from "./view.js" */
/** @import {Answer, Find} from "./answer.js" */
/** @import {Row} from "./groups.js" */

/** @typedef {Row & {reason: string}} FindRow */

const MOST_LIKE_OPENED = 3;

/**
 * The pages like the one that was opened, and the finds: those for the box's text, or else the answer's own.
 * @param {AnswerView} view
 * @param {Answer} answer
 * @param {Row[]} eligible The rows that pass every filter, lie in the chosen groups, and are not yet in sight.
 * @returns {{likeOpened: FindRow[], finds: FindRow[]}}
 */
export function chooseFinds(view, answer, eligible) {
  const byKey = new Map(eligible.map((row) => [row.key, row]));
  /** @type {<Found extends {key: string, terms: string[]}>(found: Found[], why: (found: Found) => string) => FindRow[]} */
  const explained = (found, why) =>
    found.flatMap((each) => {
      const row = byKey.get(each.key);
      return row && isBuried(row) ? { ...row, terms: each.terms, reason: why(each) } : [];
    });
  const pinned = eligible
    .filter((row) => isBuried(row) && view.isPinned(row))
    .map((row) => ({ ...row, reason: t("findPinned") }));

  const alike = explained(view.likeOpened.ranking?.matches ?? [], sharedWords);
  const likeOpened = onePerStory(view.pinnedFirst(alike)).slice(0, MOST_LIKE_OPENED);
  const { ranking } = view.matching;
  const found = ranking ? explained(ranking.finds, reasonFor) : ownFinds(answer, eligible);
  // One page of each pinned site leads, and its others come last, so that no site crowds out the finds.
  const leading = [...Map.groupBy(pinned, ({ result }) => result.site).values()].map(([first]) => first);
  const unrepeated = onePerStory([...likeOpened, ...leading, ...found, ...pinned]);
  return { likeOpened, finds: unrepeated.slice(likeOpened.length) };
}

/**
 * The answer's finds, with spare ones in the place of those that are not eligible.
 * @param {Answer} answer
 * @param {Row[]} eligible
 * @returns {FindRow[]}
 */
function ownFinds({ finds, spare_finds = [] }, eligible) {
  const byIndex = new Map(eligible.map((row) => [row.index, row]));
  const rows = [...finds, ...spare_finds].flatMap((find) => {
    const row = byIndex.get(find.index);
    return row ? { ...row, terms: find.terms, reason: reasonFor(find) } : [];
  });
  return rows.slice(0, finds.length);
}

/** @param {Find} find Its label may be empty. */
function reasonFor({ like, label }) {
  if (label) return t(like === null ? "findMissing" : "findMore", label);
  return t(like === null ? "findUnlike" : "findAlike");
}

/** @param {FindRow[]} rows */
function onePerStory(rows) {
  return stories(rows).map(([first]) => first);
}
