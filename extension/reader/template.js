/** Separates boilerplate, which a site's template prints in many cards, from each card's distinctive words. */

const WORD = /[\u3040-\u9fff]{1,2}|\p{L}+/gu;
const FEWEST = 3;
const COMMON = 0.4;

/** @param {string} text */
export function wordsOf(text) {
  return text.toLowerCase().match(WORD) ?? [];
}

/**
 * Returns a function that splits a text's words into distinctive ones and boilerplate, by document frequency.
 * @param {string[]} texts One from each card.
 * @param {string} query Its words are frequent in results, but are never boilerplate.
 * @param {number} [cards] The number of cards, where a card may give several texts.
 * @returns {(text: string) => {distinctive: string[], boilerplate: string[]}}
 */
export function templateOf(texts, query, cards = texts.length) {
  const counts = Map.groupBy(
    texts.flatMap((text) => [...new Set(wordsOf(text))]),
    (word) => word,
  );
  const minCount = Math.max(FEWEST, COMMON * cards);
  const queryPrefixes = wordsOf(query).map((word) => word.slice(0, 5));
  /** @param {string} word */
  const isBoilerplate = (word) =>
    (counts.get(word)?.length ?? 0) >= minCount && !queryPrefixes.includes(word.slice(0, 5));
  return (text) => {
    const words = wordsOf(text);
    return {
      distinctive: words.filter((word) => !isBoilerplate(word)),
      boilerplate: words.filter(isBoilerplate),
    };
  };
}
