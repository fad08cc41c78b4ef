/** The controls for the method and its numbers. `search.Settings` has their meanings and bounds. */

import { h, select, t } from "./shared.js";

/** @import {Answer} from "./shared.js" */
/** @typedef {{method?: string, granularity?: number, n?: number, delta?: number, k?: number}} Settings */

const METHODS = ["sidelight", "uhac", "hac-single", "hac-average", "hac-complete", "k-means"];
const NUMBERS = /** @type {const} */ (["n", "delta", "k"]);
const MOST = { n: 2000, delta: 1_000_000, k: 1000 };

/**
 * Says in plain words which number is out of bounds, if one is.
 * @param {Settings} settings
 */
export function refusal(settings) {
  const wrong = NUMBERS.find((name) => {
    const value = settings[name] ?? 1;
    return !(value > 0 && value <= MOST[name] && (name === "delta" || Number.isInteger(value)));
  });
  if (!wrong) return null;
  const limit = wrong === "delta" ? "workbenchLimitAbove" : "workbenchLimitWhole";
  return t(limit, t(`workbenchSetting_${wrong}`), MOST[wrong]);
}

/** @param {Settings} settings */
export function isAdvanced(settings) {
  return (settings.method ?? METHODS[0]) !== METHODS[0] || NUMBERS.some((name) => settings[name]);
}

/**
 * @param {Settings} settings
 * @param {Answer | null} answer
 * @param {(changes: Settings) => void} change
 */
export function settingsControls(settings, answer, change) {
  const { method = METHODS[0] } = settings;
  /**
   * An empty field leaves the choice to the daemon, and shows what that was.
   * @param {typeof NUMBERS[number]} name
   * @param {number | null | undefined} chosen
   */
  const number = (name, chosen) =>
    h(
      "label",
      { key: `${method} ${name}`, class: "field", title: t(`workbenchExplain_${name}`) },
      h("span", {}, t(`workbenchSetting_${name}`)),
      h("input", {
        type: "number",
        ...(name === "delta" ? { min: 0, step: "any" } : { min: 1 }),
        max: MOST[name],
        defaultValue: settings[name] ?? "",
        placeholder:
          chosen && !settings[name]
            ? t("workbenchAutoAt", Number(chosen.toPrecision(4)))
            : t("workbenchAuto"),
        oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
          change({ [name]: target.value || target.validity.badInput ? target.valueAsNumber : undefined }),
      }),
    );

  const methods = METHODS.map((name) => [name, t(`workbenchMethod_${name.replace("-", "_")}`)]);
  return h(
    "div",
    { class: "settings" },
    select(t("workbenchMethod"), method, methods, (picked) =>
      change({ method: picked, n: undefined, delta: undefined, k: undefined }),
    ),
    method === METHODS[0]
      ? [number("n", answer?.n), number("delta", answer?.delta)]
      : [number("k", answer?.clusters.length)],
  );
}
