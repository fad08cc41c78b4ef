/** Questions to the user, and the line that tells of a failure. */

import { button, byId, h, render, t, warningBox, withCode } from "./shared.js";

/** @import {Content} from "./shared.js" */

export const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));

/**
 * @param {string} question
 * @param {Content} fields
 * @param {Content} proceed The button that goes ahead.
 */
export function openDialog(question, fields, proceed) {
  render(dialog);
  render(
    dialog,
    h("h2", { id: "question" }, question),
    fields,
    h(
      "div",
      { class: "buttons" },
      button(t("cancel"), () => dialog.close(), { look: "outlined" }),
      proceed,
    ),
  );
  dialog.returnValue = "";
  dialog.showModal();
}

/**
 * @param {string} question
 * @param {string} verb
 * @param {string} [detail]
 * @returns {Promise<boolean>}
 */
export function confirmed(question, verb, detail) {
  openDialog(
    question,
    detail ? h("p", {}, detail) : null,
    button(verb, () => dialog.close("yes"), { look: "danger" }),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/**
 * @param {unknown} trouble An error, or a line of text.
 * @param {() => unknown} [dismiss]
 */
export function callout(trouble, dismiss) {
  const line = trouble instanceof Error ? trouble.message : `${trouble}`;
  return warningBox([h("p", {}, withCode(line))], dismiss);
}

/** @param {unknown} error */
export function showProblem(error, place = byId("problem")) {
  render(
    place,
    callout(error, () => render(place)),
  );
  place.scrollIntoView({ block: "nearest" });
}

export function clearProblem() {
  render(byId("problem"));
}
