import { patterns } from "./engine.js";

/** @type {import("./engine.js").Engine} */
export default {
  id: "yahoo",
  name: "Yahoo",
  matches: patterns(["*.search.yahoo.com"], "/search*"),
  path: /^\/search(;|$)/,
  query: ["p", "q"],
  otherHosts: /(^|\.)(images|video|news|shopping)\./,
  filters: ["btf", "vm", "vs", "vf", "vl", "vc", "norw"],
  markup: {
    result: ".algo-sr",
    link: ".compTitle a:has(h3), h3 a",
    title: "h3",
    snippet: ".compText p",
    omit: "h3 .p-abs",
    ads: ".searchCenterTopAds, .searchCenterBottomAds",
    skip: "#right",
  },
  paging: { parameter: "b", first: 1, offset: true, size: 7, sizeParameter: "pz", next: "a.next" },
};
