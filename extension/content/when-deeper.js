/** Decides when "Look deeper" runs by itself, and how far a run goes. These functions have no effects. */

/** @import {Settings} from "../settings.js" */

/** @typedef {"asked" | "automatic"} RunKind Whether the user started this run. */

/** @type {Record<RunKind, number>} */
const RESULTS_PER_RUN = { asked: 100, automatic: 50 };
// One more page is not worth requesting for the last few results.
const NEAR_ENOUGH = 5;

/**
 * @typedef {object} Situation
 * @property {Settings["deeper"]} choice The user's answer to "When should Sidelight look deeper?"
 * @property {boolean} resting Automatic reading is paused, since the engine recently sent a bot check.
 * @property {RunKind | null} running
 * @property {boolean} possible There is an answer, and a further page to read.
 * @property {boolean} unsure The results may be those of the search before.
 * @property {boolean} failing The daemon's last request failed, or is slow.
 * @property {boolean} needsMore The user has shown that the first page did not help.
 * @property {boolean} readBefore A run for this search has already ended in this tab.
 * @property {number} pages How many pages of this search the daemon holds.
 * @property {number} results How many results those have.
 */

/**
 * What to do about automatic reading now, if anything.
 * @param {Situation} situation
 * @returns {"start" | "stop" | null}
 */
export function automaticStep(situation) {
  const { choice, resting, running, possible, unsure, failing, needsMore, readBefore, pages } = situation;
  const isAllowed = isAutomatic(choice) && !resting && !unsure;
  if (running) return running === "automatic" && !isAllowed ? "stop" : null;
  if (!isAllowed || !possible || failing || readBefore) return null;
  if (hasReached(RESULTS_PER_RUN.automatic, situation.results)) return null;
  // With more than one page stored, the search was read before, perhaps in another tab.
  const isNewSearch = pages === 1;
  return needsMore || (choice === "always" && isNewSearch) ? "start" : null;
}

/** @param {Settings["deeper"]} choice */
export function isAutomatic(choice) {
  return choice === "always" || choice === "needed";
}

/**
 * The number of results at which a run ends: the next multiple of its length that is not yet reached.
 * @param {RunKind} kind
 * @param {number} results
 */
export function goalOf(kind, results) {
  const length = RESULTS_PER_RUN[kind];
  const reached = Math.floor((results + NEAR_ENOUGH) / length);
  return (reached + 1) * length;
}

/**
 * @param {number} goal
 * @param {number} results
 */
export function hasReached(goal, results) {
  return results + NEAR_ENOUGH >= goal;
}
