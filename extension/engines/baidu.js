import { patterns } from "./engine.js";

/** @type {import("./engine.js").Engine} */
export default {
  id: "baidu",
  name: "Baidu",
  matches: patterns(["www.baidu.com", "m.baidu.com"], "/*"),
  path: /\/(s|baidu)$/,
  query: ["wd", "word"],
  otherTabs: { pd: /./, tn: /^(news|vsearch|baiduimage)$/ },
  filters: ["gpc", "si", "ft", "lm", "nojc"],
  markup: {
    result: "#content_left > .result",
    link: "h3 a",
    snippet: "[class*=summary-gap]",
    destination: "mu",
    ads: ".EC_result, #top-ad",
    skip: ".result-op, #content_right",
    empty: ".content_none .nors",
    blocked: "body:not(:has(#content_left)) [class*=passMod_]",
  },
  paging: { parameter: "pn", offset: true, sizeParameter: "rn", next: "#page a.n" },
};
