/** What the tab remembers, so that a reload keeps the user's place. */

/** @typedef {"source" | "changes" | "place" | "question"} Name */

/**
 * @param {Name} name
 * @param {unknown} value One that is too large is not remembered.
 */
export function remember(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {
    sessionStorage.removeItem(name);
  }
}

/** @param {Name} name */
export function recalled(name) {
  return JSON.parse(sessionStorage.getItem(name) ?? "null");
}
