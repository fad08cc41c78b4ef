/** How each result on the page should look, from what the sidebar shows and which sites are hidden. */

import { hiddenSiteOf, identity } from "./results.js";

/** @import {Paint} from "../view/paint.js" */
/** @import {Look} from "./overlay.js" */
/** @import {Visit} from "./visit.js" */

export class Looks {
  /** @type {Map<string, Omit<Look, "parts">>} By identity, since a later answer may count otherwise. */
  #painted = new Map();
  /** @type {Set<string>} Results of hidden sites that the user has asked to see. */
  #unfolded = new Set();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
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
   * @param {{hiddenSites: string[], coloured: boolean, mayDim: boolean}} options
   * @returns {Look[]}
   */
  of({ answer, list }, { hiddenSites, coloured, mayDim }) {
    const sites = new Map(answer?.results.map((result) => [identity(result), result.site]));
    /** @type {Look[]} */
    const looks = list.results.map((result) => {
      const id = identity(result);
      const parts = [result.element, ...(result.rest ?? [])];
      const site = hiddenSiteOf(result, sites.get(id), hiddenSites);
      if (site && !this.#unfolded.has(id)) return { parts, folded: { site, show: () => this.#unfold(id) } };
      return answer && coloured ? { parts, ...this.#painted.get(id) } : { parts };
    });
    // Dimming is there to make some results stand out. With none left lit, it only greys the page.
    const someStayLit = looks.some(({ dimmed, folded }) => !dimmed && !folded);
    return mayDim && someStayLit ? looks : looks.map((look) => ({ ...look, dimmed: false }));
  }

  /** @param {string} id */
  #unfold(id) {
    this.#unfolded.add(id);
    this.#onChange();
  }
}
