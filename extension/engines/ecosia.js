import { patterns } from "./engine.js";

/** @type {import("./engine.js").Engine} */
export default {
  id: "ecosia",
  name: "Ecosia",
  matches: patterns(["www.ecosia.org"], "/search*"),
  path: /^\/search$/,
  query: ["q"],
  filters: ["freshness", "mkt"],
  markup: {
    result: "[data-test-id=organic-result]",
    link: "a:has([data-test-id=result-title]), [data-test-id=result-title] a",
    title: "[data-test-id=result-title]",
    snippet: "[data-test-id=web-result-description]",
    ads: "[data-test-id=ad-google], .ad-result, .product-ads-carousel",
    empty: "[data-test-id=web-no-results]",
  },
  paging: { parameter: "p", next: "[data-test-id=next-button]" },
};
