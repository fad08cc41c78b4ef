import { h } from "./dom.js";

/** @import {Child} from "./dom.js" */

/** Two letters or digits side by side, in a script that puts spaces between its words. */
const INSIDE_WORD =
  /^[[\p{L}\p{M}\p{N}]--[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\p{scx=Thai}]]{2}$/v;

/**
 * The text with each of the terms marked where it stands as a whole word.
 * @param {string} text
 * @param {string[]} terms
 * @returns {Child[]}
 */
export function marked(text, terms) {
  /** @param {number} at */
  const splitsWord = (at) => at > 0 && INSIDE_WORD.test(text.slice(at - 1, at + 1));
  const spans = [...new Set(terms)]
    .filter(Boolean)
    .flatMap((term) => [...text.matchAll(pattern(term))])
    .map(({ 0: word, index }) => ({ start: index, end: index + word.length }))
    .filter(({ start, end }) => !splitsWord(start) && !splitsWord(end))
    .sort((a, b) => a.start - b.start || b.end - a.end);

  const pieces = [];
  let done = 0;
  for (const { start, end } of spans) {
    if (end <= done) continue;
    pieces.push(text.slice(done, start), h("mark", {}, text.slice(Math.max(start, done), end)));
    done = end;
  }
  return [...pieces, text.slice(done)];
}

/** @param {string} term */
function pattern(term) {
  return new RegExp(term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/['’]/g, "['’]"), "giu");
}
