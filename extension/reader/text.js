/** Extracts visible text without using layout, so that a fetched page reads the same as a visited one. */

/** Elements whose text a browser does not render: code, data, and fallbacks for older browsers. */
export const UNSEEN = `script, style, template, svg, noscript, noframes, noembed, iframe, datalist, audio, video,
  canvas`;
const BREAKING = /^(br|p|div|li|td|th|dd|dt|h[1-6])$/;

/**
 * @param {Element | null | undefined} element
 * @param {string} [omit] A selector for parts to leave out.
 * @param {Element} [without] One more such part.
 */
export function textOf(element, omit, without) {
  if (!element) return "";
  const text = rawText(element, omit ? `${UNSEEN}, ${omit}` : UNSEEN, without);
  return text.replace(/\p{White_Space}+/gu, " ").trim();
}

/**
 * Length in Latin letters: a Chinese, Japanese or Korean character counts as two.
 * @param {string} text
 */
export function textLength(text) {
  return text.length + (text.match(/[\u3040-\u9fff\uac00-\ud7af]/g)?.length ?? 0);
}

/**
 * The query's words in lower case. Scripts without spaces are segmented too.
 * @param {string} query
 */
export function queryWords(query) {
  return [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(query.toLowerCase())]
    .filter(({ isWordLike }) => isWordLike)
    .map(({ segment }) => segment);
}

/**
 * @param {Element} element
 * @param {string} omit
 * @param {Element | undefined} without
 */
function rawText(element, omit, without) {
  let text = "";
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node.nodeType === Node.TEXT_NODE) text += node.nodeValue;
    if (node.nodeType !== Node.ELEMENT_NODE) continue;
    const child = /** @type {Element} */ (node);
    if (child === without || child.matches(omit)) continue;
    const inner = rawText(child, omit, without);
    text += BREAKING.test(child.localName) ? ` ${inner} ` : inner;
  }
  return text;
}
