/**
 * What the panel tells the user only once: the question of when to look deeper, and a trouble with the
 * sentence model. Each may open the panel by itself, and stays on show for the rest of that visit.
 */

/** @import {Settings} from "../settings.js" */
/** @import {SettingChange} from "../setting-changes.js" */
/** @import {Visit} from "./visit.js" */

// The model that is missing for one language may be there for the next search's, so that cause is left out.
const MENDABLE_CAUSES = ["missing", "damaged", "failed"];

/**
 * The names of what this visit has to tell: "question", or the cause of the model's trouble.
 * @param {Visit} visit
 * @param {Settings} settings
 * @returns {string[]}
 */
export function toTell(visit, settings) {
  const question = visit.deeper?.describe(settings).asks ? ["question"] : [];
  const trouble = visit.answer?.model_notice ? [visit.answer.model_notice.cause] : [];
  return [...question, ...trouble].filter((name) => visit.telling.has(name) || !settings.told.includes(name));
}

/**
 * Notes what the panel now shows, and returns the changes that record it.
 * @param {Visit} visit
 * @param {Settings} settings
 * @returns {SettingChange[]}
 */
export function markTold(visit, settings) {
  const names = toTell(visit, settings).filter((name) => !visit.telling.has(name));
  for (const name of names) visit.telling.add(name);
  return names.map((item) => ({ list: "told", item, present: true }));
}

/**
 * Once the model works again, its next trouble is news.
 * @param {Visit} visit
 * @param {Settings} settings
 * @returns {SettingChange[]}
 */
export function resetMended({ answer }, { told }) {
  const mended = answer?.model ? told.filter((name) => MENDABLE_CAUSES.includes(name)) : [];
  return mended.map((item) => ({ list: "told", item, present: false }));
}
