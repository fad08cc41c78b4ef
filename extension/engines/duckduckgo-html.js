import { patterns } from "./engine.js";

/** @type {import("./engine.js").Engine} */
export default {
  id: "duckduckgo-html",
  name: "DuckDuckGo HTML",
  matches: patterns(["html.duckduckgo.com", "duckduckgo.com"], "/html*"),
  path: /^\/html\/?$/,
  query: ["q"],
  filters: ["df", "kl", "kp", "norw"],
  markup: {
    result: ".result",
    link: "a.result__a",
    snippet: ".result__snippet",
    ads: ".result--ad",
    empty: ".no-results",
    blocked: "form#challenge-form, .anomaly-modal__modal",
  },
  paging: {
    parameter: "s",
    offset: true,
    firstSize: 10,
    size: 15,
    next: ".nav-link form:not(:has([value*=Prev]))",
    previous: ".nav-link form",
  },
};
