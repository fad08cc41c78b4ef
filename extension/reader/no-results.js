/** Works out why a page has no results, when the engine's own selectors do not say. */

import { holds } from "./select.js";
import { textOf } from "./text.js";

const CHALLENGE_ADDRESS = /^(consent|guce)\.|\/sorry\/|captcha/i;
const CHALLENGE_WIDGET = `[class*=captcha i]:not(.grecaptcha-badge), [id*=captcha i], [name*=turnstile],
  [id*=turnstile], #challenge-form, #anubis_challenge, form[action*=consent]`;
const CHALLENGE = anyOf(
  "captcha|not a (ro)?bot|just a moment|unusual traffic|verifying your|checking your browser|you are (a )?human",
  "following challenge|access denied|forbidden|too many requests|before you continue|安全验证|не робот",
);
const NEEDS_SCRIPT = /(enable|turn on|requires?|need) javascript|javascript is (required|disabled)/i;
const NOTHING_FOUND = anyOf(
  String.raw`\b(no|0) (\w+ )?(results|pages found|matches)|did(n['’]t| not) (match|find|return)|nothing (was )?found`,
  "could(n['’]t| not) find|keine (such)?ergebnisse|aucun résultat|(no hay|sin) resultados|nessun risultato",
  "nenhum resultado|ничего не на[йш]|未找到|没有找到|見つかりませんでした",
);
// A bot check is a short page. A long page that mentions robots is ordinary content.
const LONGEST_CHALLENGE = 1500;
const LONGEST_NOTICE = 4000;

/**
 * @param {Document} document
 * @param {URL} url
 * @param {string} query
 * @returns {"blocked" | "needsScript" | "empty" | "unreadable"}
 */
export function whyNoResults(document, url, query) {
  /** @type {(text: string, wording: RegExp) => boolean} */
  const says = (text, wording) => wording.test(wording.test(query) ? text.replaceAll(query, "") : text);
  const text = textOf(document.body, "nav, footer, select, [hidden]");
  const isChallenge =
    CHALLENGE_ADDRESS.test(url.hostname + url.pathname) ||
    says(document.title, CHALLENGE) ||
    (text.length <= LONGEST_CHALLENGE && (holds(document, CHALLENGE_WIDGET) || says(text, CHALLENGE)));
  if (isChallenge) return "blocked";
  const notice = text.length <= LONGEST_CHALLENGE ? text : "";
  if (says(`${document.title} ${notice}`, NEEDS_SCRIPT)) return "needsScript";
  return text.length <= LONGEST_NOTICE && says(text, NOTHING_FOUND) ? "empty" : "unreadable";
}

/** @param {string[]} alternatives */
function anyOf(...alternatives) {
  return new RegExp(alternatives.join("|"), "i");
}
