import { patterns } from "./engine.js";

/** @type {import("./engine.js").Engine} */
export default {
  id: "mojeek",
  name: "Mojeek",
  matches: patterns(
    ["com", "co.uk", "de", "fr"].map((domain) => `www.mojeek.${domain}`),
    "/search*",
  ),
  path: /^\/search$/,
  query: ["q"],
  otherTabs: { fmt: /^(?!html$)./ },
  filters: ["since", "before", "site", "safe", "lb", "rb", "reg", "si"],
  markup: { result: ".results-standard > li", link: "a.title", snippet: "p.s", blocked: ".captcha-wrap" },
  paging: { parameter: "s", first: 1, offset: true, next: ".pagination a" },
};
