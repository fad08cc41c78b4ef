/** How each result on the page should look, from what the sidebar shows and which sites are hidden. */

import { domainOf } from "../view/sites.js";
import { hostOf, identity } from "./results.js";

/** @import {Paint} from "../view/paint.js" */
/** @import {SiteRules} from "../view/sites.js" */
/** @import {Look} from "./overlay.js" */
/** @import {Visit} from "./visit.js" */

export class Looks {
  /** @type {Map<string, Omit<Look, "parts">>} By identity, since a later answer may change the indexes. */
  #painted = new Map();
  /** @type {Set<string>} Results of hidden sites that the user has asked to see. */
  #unfolded = new Set();
  #onChange;
  #onMoreLike;

  /**
   * @param {() => void} onChange
   * @param {(id: string) => void} onMoreLike Given the result's identity.
   */
  constructor(onChange, onMoreLike) {
    this.#onChange = onChange;
    this.#onMoreLike = onMoreLike;
  }

  clear() {
    this.#painted.clear();
    this.#unfolded.clear();
  }

  /**
   * @param {Visit} visit
   * @param {Paint} paint
   */
  paint({ answer }, { colours, dimmed, pointed }) {
    this.#painted = new Map(
      answer?.results.map((result, index) => [
        identity(result),
        { colour: colours[index], dimmed: dimmed.includes(index), pointed: pointed.includes(index) },
      ]),
    );
  }

  /**
   * @param {Visit} visit
   * @param {{sites: SiteRules | null, coloured: boolean, mayDim: boolean}} options
   * @returns {Look[]}
   */
  of({ answer, list }, { sites, coloured, mayDim }) {
    /** @type {Look[]} */
    const looks = list.results.map((result) => {
      const id = identity(result);
      const parts = [result.element, ...(result.rest ?? [])];
      const { rule, standing } = sites?.match(hostOf(result)) ?? {};
      if (rule && standing === "hidden" && !this.#unfolded.has(id)) {
        return { parts, folded: { site: domainOf(rule), show: () => this.#unfold(id) } };
      }
      const painted = answer && coloured && this.#painted.get(id);
      return painted ? { parts, ...painted, moreLike: () => this.#onMoreLike(id) } : { parts };
    });
    // Dimming makes the other results stand out, so it is skipped if it would cover them all.
    const someStayLit = looks.some(({ dimmed, folded }) => !dimmed && !folded);
    return mayDim && someStayLit ? looks : looks.map((look) => ({ ...look, dimmed: false }));
  }

  /** @param {string} id */
  #unfold(id) {
    this.#unfolded.add(id);
    this.#onChange();
  }
}
