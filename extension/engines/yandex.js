import { patterns } from "./engine.js";

const DOMAINS = "com ru by kz uz az kg md tj tm ee lt lv eu co.il com.am com.ge com.tr".split(" ");

/** @type {import("./engine.js").Engine} */
export default {
  id: "yandex",
  name: "Yandex",
  matches: patterns(["ya.ru", ...DOMAINS.map((domain) => `yandex.${domain}`)], "/search*"),
  path: /^\/search(\/touch|\/pad)?\/?$/,
  query: ["text"],
  // Not `lr`, the region: Yandex adds it to every next link.
  filters: ["within", "from_date_full", "to_date_full", "lang", "site", "mime", "rstr", "noreask"],
  markup: {
    // Ads have the same markup, and often only their label tells them apart.
    result: "#search-result .Organic",
    link: "a.OrganicTitle-Link",
    title: "h2",
    snippet: ".OrganicTextContentSpan",
    ads: ".AdvLabel",
    empty: ".EmptySearchResults",
    blocked: ".CheckboxCaptcha, form[action*='/checkcaptcha']",
  },
  paging: { parameter: "p", next: "a.Pager-Item_type_next" },
};
