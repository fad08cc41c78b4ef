/** What a site's template prints in every card, as against what each card says of its own. */

const WORD = /[\u3040-\u9fff]{1,2}|\p{L}+/gu;
const FEWEST = 3;
const COMMON = 0.4;

/** @param {string} text */
export function wordsOf(text) {
  return text.toLowerCase().match(WORD) ?? [];
}

/**
 * Gives the words of a text that neither the template nor the query accounts for.
 * @param {string[]} texts One from each card.
 * @param {string} query Results repeat its words, though no template prints them.
 * @param {number} [cards] How many there are, if one may give several texts.
 * @returns {(text: string) => {own: string[], stock: string[]}}
 */
export function templateOf(texts, query, cards = texts.length) {
  const counts = Map.groupBy(
    texts.flatMap((text) => [...new Set(wordsOf(text))]),
    (word) => word,
  );
  const least = Math.max(FEWEST, COMMON * cards);
  const asked = wordsOf(query).map((word) => word.slice(0, 5));
  /** @param {string} word */
  const isStock = (word) => (counts.get(word)?.length ?? 0) >= least && !asked.includes(word.slice(0, 5));
  return (text) => {
    const words = wordsOf(text);
    return { own: words.filter((word) => !isStock(word)), stock: words.filter(isStock) };
  };
}
