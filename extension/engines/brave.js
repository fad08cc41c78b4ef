import { patterns } from "./engine.js";

/** @type {import("./engine.js").Engine} */
export default {
  id: "brave",
  name: "Brave Search",
  matches: patterns(["search.brave.com"], "/*"),
  path: /^\/search$/,
  query: ["q"],
  // Not `spellcheck`: Brave adds `spellcheck=0` to every next link.
  filters: ["tf", "country", "goggles_id", "goggles", "safesearch"],
  markup: {
    result: ".snippet[data-type=web]",
    link: "a.l1, a:has(.title)",
    title: ".title",
    snippet: ":is(.generic-snippet, .video-snippet) .content",
    ads: "[data-type=ad]",
    skip: "#llm-snippet",
  },
  paging: { parameter: "offset" },
};
