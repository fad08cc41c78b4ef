/**
 * The query narrowed to a group. The label takes the place of the query's words that it has, so "hornet"
 * and "Green Hornet" give "green hornet". Quoted phrases and operators stay as they were typed.
 * @param {string} query
 * @param {string} label
 */
export function narrowedQuery(query, label) {
  const typed = termsOf(query);
  const words = lowered(label).split(/[\s,]+/);
  const known = query.split(/[\s"]+/);
  /** @type {(word: string, others: string[]) => boolean} */
  const among = (word, others) => others.some((other) => bare(other) === bare(word));

  const added = words.filter((word) => !among(word, known));
  const shared = typed.flatMap((word, place) => (among(word, words) ? place : []));
  const [first] = shared;
  const isOneRun = shared.length > 0 && shared.at(-1) === first + shared.length - 1;
  if (added.length === 0) return query;
  return (isOneRun ? typed.toSpliced(first, shared.length, ...words) : [...typed, ...added]).join(" ");
}

/**
 * The query with the box's text after it, less the words that it has already. Engines read quotes and
 * `-word` as the box does.
 * @param {string} query
 * @param {string} want
 */
export function extendedQuery(query, want) {
  const known = query.split(/\s+/).map(bare);
  const added = termsOf(want).filter((term) => !known.includes(bare(term)));
  return [query, ...added].join(" ");
}

/** Words, and quoted phrases whole. @param {string} text */
const termsOf = (text) => [...(text.match(/\S*"[^"]*"\S*|\S+/g) ?? [])];

/** @param {string} text */
const lowered = (text) => text.replaceAll("İ", "i").toLowerCase();

/** A plural or a possessive is the same word to an engine. @param {string} word */
const bare = (word) => lowered(word).replace(/(?<=...)['’]?s$/, "");
