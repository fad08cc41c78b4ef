/** The box "What are you after?", and the list that it and "More like this" give. */

import { headline } from "./answer.js";
import { listHeader } from "./clusters.js";
import { button, icon, iconButton, warningBox, withValue } from "./controls.js";
import { h } from "./dom.js";
import { isBuried, stories } from "./groups.js";
import { hiddenMatches } from "./hidden-matches.js";
import { extendedQuery } from "./query.js";
import { resultList } from "./results.js";
import { t } from "./strings.js";

/** @import {AnswerView} from "./view.js" */
/** @import {Row} from "./groups.js" */

/** With fewer matches than this, reading more pages is offered. */
const FEW_MATCHES = 3;
const MAX_WANT = 300;
const MOST_SHARED_WORDS = 4;

/**
 * The text to rank by. An opening quote or a minus alone asks for nothing yet.
 * @param {{want: string}} wish
 */
export function wantedText({ want }) {
  return /[\p{L}\p{N}]/u.test(want) ? want.trim() : "";
}

/** @param {AnswerView} view */
export function wantBox(view) {
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.isComposing || !["ArrowDown", "Enter"].includes(event.key)) return;
    event.preventDefault();
    /** @type {HTMLElement | null} */ (view.root.querySelector(".steered a, .opener"))?.focus();
  };
  return h(
    "label",
    { class: "want" },
    icon("search"),
    h("input", {
      type: "search",
      dir: "auto",
      autocomplete: "off",
      // A browser's spelling service may send the text away.
      spellcheck: "false",
      maxlength: MAX_WANT,
      placeholder: t("want"),
      title: t("wantExplained"),
      "aria-label": t("want"),
      value: view.wish.want,
      onfocus: () => view.prepareSteering(),
      oninput: withValue((want) => view.steer({ want })),
      onkeydown,
    }),
  );
}

/**
 * `/` goes to the box. Escape leaves "More like this", and then empties the box.
 * @param {AnswerView} view
 * @param {KeyboardEvent} event
 */
export function handleSteeringKey(view, event) {
  const box = /** @type {HTMLElement | null} */ (view.root.querySelector(".want input"));
  if (event.defaultPrevented || event.isComposing) return;
  if (event.key === "/" && event.target !== box) box?.focus();
  else if (event.key === "Escape" && view.wish.like) view.leaveLike();
  else if (event.key === "Escape" && view.wish.want) {
    view.steer({ want: "" });
    box?.focus();
  } else return;
  event.preventDefault();
}

/**
 * @param {AnswerView} view
 * @param {Row[]} matches Best first.
 * @param {Row[]} hidden The matches that a filter leaves out.
 */
export function matchesSection(view, matches, hidden) {
  const liked = view.groups?.all.find(({ key }) => key === view.wish.like);
  const { failed, ranking, isStale } = view.matching;
  const label = liked ? t("moreLike", headline(liked.result)) : t("matchingResults");
  const close = liked && iconButton("close", t("leaveMoreLike"), () => view.leaveLike());
  const retry = button(t("retry"), () => view.matching.ask(), { look: "outlined" });
  const allHidden = matches.length === 0 && hidden.length > 0;
  return h(
    "section",
    { class: "chosen steered", "aria-label": t("matchingResults"), "aria-busy": isStale },
    (liked || matches.length > 0) &&
      listHeader(view, { key: "matches", label, rows: matches, parts: [] }, close),
    failed && warningBox([h("p", {}, t("steeringFailed")), retry]),
    ranking && matches.length === 0 && !allHidden && h("p", { class: "hint" }, whyEmpty(view.wish)),
    resultList(view, liked ? "alike" : "matches", matches, liked && sharedWords),
    allHidden ? hiddenMatches(view, hidden) : ranking && waysOn(view, stories(matches).length),
  );
}

/** @param {import("./view.js").Wish} wish */
function whyEmpty(wish) {
  if (!wish.like) return t("nothingFits");
  return t(wantedText(wish) ? "nothingAlikeFits" : "nothingAlike");
}

/**
 * Buried pages lead "More like this", since the user has seen the others.
 * @param {Row[]} matches
 */
export function buriedFirst(matches) {
  return [...matches.filter(isBuried), ...matches.filter((row) => !isBuried(row))];
}

/**
 * Why a page is like another.
 * @param {{terms: string[]}} match
 */
export function sharedWords({ terms }) {
  return terms.length > 0 ? t("shares", terms.slice(0, MOST_SHARED_WORDS).join(", ")) : t("closeInMeaning");
}

/**
 * What the user can do if the list does not help. A long list may be of no use either, so the new search is
 * always offered.
 * @param {AnswerView} view
 * @param {number} count
 */
function waysOn(view, count) {
  const { lookDeeper, searchFor } = view.actions;
  const asked = view.answer?.query ?? "";
  const query = extendedQuery(asked, view.wish.want);
  const offersDeeper = count < FEW_MATCHES && view.canLookDeeper && !view.arriving;
  return h(
    "div",
    { class: "ways-on" },
    lookDeeper && offersDeeper && button(t("lookDeeperForIt"), lookDeeper, { icon: "deeper" }),
    searchFor &&
      query !== asked &&
      button(t("searchAgainWith", query), () => searchFor(query), { icon: "search" }),
  );
}
