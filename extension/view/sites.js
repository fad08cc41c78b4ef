/**
 * Hidden and pinned sites. A rule is a domain, which covers its subdomains too, or `=` and one host.
 * The content script and the view both match by these.
 */

/** @typedef {{hiddenSites: string[], pinnedSites: string[]}} SiteLists */
/** @typedef {"hidden" | "pinned"} Standing */

export const ONE_HOST = "=";

export class SiteRules {
  /** @type {Map<string, Standing>} */
  #standings = new Map();

  /** @param {Partial<SiteLists>} lists */
  constructor({ hiddenSites = [], pinnedSites = [] } = {}) {
    for (const rule of hiddenSites) this.#standings.set(rule, "hidden");
    for (const rule of pinnedSites) this.#standings.set(rule, "pinned");
  }

  /**
   * The narrowest rule that covers the host. It takes one look-up for each part of the name.
   * @param {string | null | undefined} host
   * @returns {{rule?: string, standing?: Standing}}
   */
  match(host) {
    const parts = host ? host.split(".") : [];
    const domains = parts.map((_, start) => parts.slice(start).join("."));
    const rule = [ONE_HOST + host, ...domains].find((candidate) => this.#standings.has(candidate));
    return rule ? { rule, standing: this.#standings.get(rule) } : {};
  }

  /**
   * Only the rules that decide for these results, so that a long list need not be passed around.
   * @param {{host: string | null}[]} results
   * @returns {SiteLists}
   */
  listsFor(results) {
    const rules = [...new Set(results.flatMap(({ host }) => this.match(host).rule ?? []))];
    return {
      hiddenSites: rules.filter((rule) => this.#standings.get(rule) === "hidden"),
      pinnedSites: rules.filter((rule) => this.#standings.get(rule) === "pinned"),
    };
  }
}

/**
 * The lists after these rules get a standing. A rule is on one list at most.
 * @param {SiteLists} lists
 * @param {string[]} rules
 * @param {Standing | null} standing Null removes them.
 * @returns {SiteLists}
 */
export function withStanding({ hiddenSites, pinnedSites }, rules, standing) {
  const changed = new Set(rules);
  /** @type {(list: string[], gains: boolean) => string[]} */
  const updated = (list, gains) =>
    list.filter((rule) => !changed.has(rule)).concat(gains ? [...changed] : []);
  return {
    hiddenSites: updated(hiddenSites, standing === "hidden"),
    pinnedSites: updated(pinnedSites, standing === "pinned"),
  };
}

/** @param {string} rule */
export function domainOf(rule) {
  return rule.replace(ONE_HOST, "");
}
