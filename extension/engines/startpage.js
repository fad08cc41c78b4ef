import { patterns } from "./engine.js";

/** @type {import("./engine.js").Engine} */
export default {
  id: "startpage",
  name: "Startpage",
  matches: patterns(["*.startpage.com"], "/sp/*", "/do/*", "/rvd/*"),
  path: /^\/(sp|do|rvd)\/\w*search/,
  query: ["query", "q"],
  otherTabs: { cat: /^(?!web$)./ },
  filters: ["with_date", "qsr", "language", "qadf"],
  markup: {
    result: ".w-gl > .result",
    link: "a.result-link",
    title: "h2",
    snippet: "p.description",
    ads: ".pa-bg-carousel",
    blocked: "#anubis_challenge",
  },
  paging: {
    parameter: "page",
    first: 1,
    next: ".pagination form:last-of-type",
    current: ".pagination [aria-label^=current] button",
  },
};
