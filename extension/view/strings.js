/** The strings of `_locales`. The sidebar and the workbench each have their own way to read them. */

/** @type {(key: string, values: string[]) => string} */
let lookUp;
/** @type {Intl.NumberFormat} */
let numbers;

/** @param {typeof lookUp} source Gives "" for a key that it does not have. */
export function useStrings(source) {
  lookUp = source;
  // Made at load, while the frame still waits for results: a process's first formatter is slow to make.
  numbers = new Intl.NumberFormat(locale());
}

/** The locale for numbers and dates: the strings' language, with the user's region for it if they have one. */
export function locale() {
  const language = lookUp("language", []);
  // Matched strictly, since Intl throws on a malformed tag, such as Linux's "en-US@posix".
  const regional = new RegExp(`^${language}-([A-Za-z]{2}|\\d{3})$`);
  return navigator.languages.find((tag) => regional.test(tag)) ?? language;
}

/** @param {number} value */
export function numeral(value) {
  return numbers.format(value);
}

/**
 * @param {string} key
 * @param {(string | number)[]} values
 */
export function t(key, ...values) {
  return lookUp(
    key,
    values.map((value) => (typeof value === "number" ? numeral(value) : value)),
  );
}

/**
 * A string that depends on a number: `key_one`, `key_other`, and any other plural form of the language.
 * @param {string} key
 * @param {number} count
 */
export function counted(key, count) {
  const form = new Intl.PluralRules(locale()).select(count);
  return t(`${key}_${form}`, count) || t(`${key}_other`, count);
}
