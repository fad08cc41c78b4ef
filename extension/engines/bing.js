import { patterns } from "./engine.js";

/** @type {import("./engine.js").Engine} */
export default {
  id: "bing",
  name: "Bing",
  matches: patterns(
    ["www.bing.com", "cn.bing.com", "global.bing.com", "www2.bing.com", "www4.bing.com"],
    "/*",
  ),
  path: /^\/search$/,
  query: ["q"],
  filters: ["filters", "adlt", "safeSearch", "cc", "mkt"],
  markup: {
    result: "#b_results li.b_algo",
    link: "h2 a, a:has(h2)",
    snippet: "p[class*=b_lineclamp], .b_caption p",
    omit: ".algoSlug_icon, a.b_algoReadMore",
    ads: ".b_ad, .sb_adTA, .adsMvCarousel, .b_adSlug",
    skip: "li.b_ans, #b_context",
    empty: "li.b_no",
    blocked: ".captcha, #turnstile-widget",
  },
  paging: {
    parameter: "first",
    first: 1,
    offset: true,
    next: "a.sb_pagN, a.sb_fullnpl",
    current: ".sb_pagS",
  },
};
