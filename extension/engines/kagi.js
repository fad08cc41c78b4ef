import { patterns } from "./engine.js";

/** @type {import("./engine.js").Engine} */
export default {
  id: "kagi",
  name: "Kagi",
  matches: patterns(["kagi.com"], "/search*", "/html/search*"),
  path: /^(\/html)?\/search$/,
  query: ["q"],
  filters: ["l", "r", "dr", "order", "dir", "verbatim", "personalized", "from_date", "to_date"],
  markup: {
    result: ".search-result, .__srgi",
    link: "h3 a, a._ext_ub_t",
    snippet: ".__sri-desc",
    omit: ".summarize-link",
  },
  paging: { parameter: "batch", first: 1, next: "a#load_more_results", more: "#load_more_results" },
};
