/**
 * One-time notices: the question of when to look deeper, and a problem with the sentence model. Each may open
 * the panel by itself, and stays visible for the rest of that visit. `settings.told` lists those already shown.
 */

/** @import {Settings} from "../settings.js" */
/** @import {SettingChange} from "../setting-changes.js" */
/** @import {Visit} from "./visit.js" */

// Not "language": one language's model can work while another's is still missing.
const RESOLVABLE_CAUSES = ["missing", "damaged", "failed"];

/**
 * The names of the notices to show in this visit: "question", or the cause of the model's problem.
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
 * Marks the visible notices as shown, and returns the setting changes that record it.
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
 * Once the model works again, its notices are reset, so that a later problem is shown.
 * @param {Visit} visit
 * @param {Settings} settings
 * @returns {SettingChange[]}
 */
export function resetResolved({ answer }, { told }) {
  const resolved = answer?.model ? told.filter((name) => RESOLVABLE_CAUSES.includes(name)) : [];
  return resolved.map((item) => ({ list: "told", item, present: false }));
}
