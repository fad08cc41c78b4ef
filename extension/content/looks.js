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
   * @param {string[]} hiddenSites
   * @param {boolean} isPainted
   * @returns {Look[]}
   */
  of({ answer, onPage }, hiddenSites, isPainted) {
    const sites = new Map(answer?.results.map((result) => [identity(result), result.site]));
    return onPage.map((result) => {
      const id = identity(result);
      const parts = [result.element, ...(result.rest ?? [])];
      const site = hiddenSiteOf(result, sites.get(id), hiddenSites);
      if (!site || this.#unfolded.has(id))
        return { parts, ...(answer && isPainted && this.#painted.get(id)) };
      const show = () => {
        this.#unfolded.add(id);
        this.#onChange();
      };
      return { parts, folded: { site, show } };
    });
  }
}
