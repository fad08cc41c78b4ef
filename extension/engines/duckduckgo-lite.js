import { patterns } from "./engine.js";

/** @type {import("./engine.js").Engine} */
export default {
  id: "duckduckgo-lite",
  name: "DuckDuckGo Lite",
  matches: patterns(["lite.duckduckgo.com", "duckduckgo.com"], "/lite*"),
  path: /^\/lite\/?$/,
  query: ["q"],
  filters: ["df", "kl", "kp", "norw"],
  markup: {
    result: "tr:has(> td > a.result-link)",
    rows: true,
    link: "a.result-link",
    snippet: ".result-snippet",
    ads: ".result-sponsored",
    empty: ".no-results",
    blocked: "form#challenge-form, .anomaly-modal__modal",
  },
  paging: {
    parameter: "s",
    offset: true,
    firstSize: 10,
    size: 15,
    next: "form.next_form",
    previous: "form.prev_form",
  },
};
