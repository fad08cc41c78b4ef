/** Icons and the small controls that the view, the sidebar and the workbench share. */

import { h } from "./dom.js";
import { t } from "./strings.js";

/** @import {Child} from "./dom.js" */

/** Strokes on a 20 × 20 grid. */
const ICONS = {
  chevron: "M6 8l4 4 4-4",
  close: "M5 5l10 10M15 5L5 15",
  copy: "M8 7h8v10H8zM5 13H4V3h8v1",
  deeper: "M6 5l4 4 4-4M6 11l4 4 4-4",
  done: "M4 10.5l4 4 8-9",
  hide: "M2.5 10c4-6.5 11-6.5 15 0c-4 6.5-11 6.5-15 0M4 16L16 4",
  like: "M4 8c2-2.7 4-2.2 6-.8s4 1.9 6-.8M4 13.6c2-2.7 4-2.2 6-.8s4 1.9 6-.8",
  menu: "M10 4.2v.6M10 9.7v.6M10 15.2v.6",
  pin: "M7.5 3.5h5v5l2.5 3.5H5l2.5-3.5zM6.5 3.5h7M10 12v5",
  refine: "M3 6h8M15 6h2M13 4v4M3 14h2M9 14h8M7 12v4",
  search: "M13 13l4 4M14 9A5 5 0 1 1 4 9a5 5 0 0 1 10 0",
  star: "M10 2.8l2.2 4.7 5.1.6-3.8 3.5 1 5.1-4.5-2.5-4.5 2.5 1-5.1-3.8-3.5 5.1-.6z",
  stop: "M6 6h8v8H6z",
  trash: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6l.7-10.5",
  warning: "M10 3l8 14H2zM10 8.5v3.5M10 14.4v.1",
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return h(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 20 20", "aria-hidden": true },
    h("path", { d: ICONS[name] }),
  );
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {object} [props] Further attributes.
 */
export function iconButton(name, label, onclick, props = {}) {
  return h(
    "button",
    { type: "button", class: "icon-button", title: label, "aria-label": label, onclick, ...props },
    icon(name),
  );
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {{icon?: IconName, look?: "quiet" | "outlined" | "filled" | "danger", title?: string, disabled?: boolean}} [options]
 */
export function button(label, onclick, { icon: name, look = "quiet", title, disabled } = {}) {
  return h(
    "button",
    { type: "button", class: `button ${look}`, title, disabled, onclick },
    name && icon(name),
    label,
  );
}

/**
 * @param {Child[]} lines
 * @param {() => unknown} [dismiss]
 */
export function warningBox(lines, dismiss) {
  const close = dismiss && iconButton("close", t("dismiss"), dismiss);
  return h("div", { class: "callout" }, icon("warning"), h("div", {}, lines), close);
}

/**
 * @param {string} label
 * @param {string} value
 * @param {string[][]} options Each a value and its text.
 * @param {(value: string) => unknown} onPick
 */
export function select(label, value, options, onPick) {
  return h(
    "label",
    { class: "field" },
    h("span", {}, label),
    h(
      "select",
      { value, onchange: withValue(onPick) },
      options.map(([option, text]) => h("option", { key: option, value: option }, text)),
    ),
  );
}

/**
 * A handler for a form control's events.
 * @param {(value: string) => unknown} use
 * @returns {(event: {target: HTMLInputElement}) => void}
 */
export function withValue(use) {
  return ({ target }) => void use(target.value);
}

/**
 * A sentence in which `backticks` set off what the user types.
 * @param {string} sentence
 */
export function withCode(sentence) {
  return sentence.split("`").map((piece, position) => (position % 2 ? h("code", {}, piece) : piece));
}
