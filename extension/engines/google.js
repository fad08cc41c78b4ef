import { names, patterns } from "./engine.js";
import { GOOGLE_DOMAINS } from "./google-domains.js";

/** @type {import("./engine.js").Engine} */
export default {
  id: "google",
  name: "Google",
  matches: patterns(
    GOOGLE_DOMAINS.map((domain) => `www.google.${domain}`),
    "/search*",
  ),
  path: /^\/search$/,
  query: ["q", "as_q"],
  otherTabs: { tbm: /./, udm: /^(?!14$|web$)./ },
  // Not `hl`: Google leaves it out of its next link.
  filters: names(`
    udm tbs lr cr gl safe nfpr filter uule pws as_qdr as_sitesearch as_filetype as_epq as_oq as_eq
    as_occt as_nlo as_nhi as_rights`),
  markup: {
    // `.BYM4Nd` is a result with sitelinks, `.Gx5Zad` the basic layout's card, `a.UBFage` the mobile link.
    result: "#rso :is(.Ww4FFb, .BYM4Nd), .Gx5Zad",
    link: "a:has(h3), a.UBFage, h3 > a",
    title: "h3, [role=heading][aria-level='3']",
    snippet: ".VwiC3b, .ITZIwc, .H66NU",
    omit: "a.vzmbzf",
    ads: "#tads, #tadsb, #bottomads, [data-text-ad], [data-pcu], .pla-unit",
    skip: ".related-question-pair, table.jmjoTe, #rhs, #eKIzJc, .sHEJob",
    empty: "body:not(:has(#rso a)) :is(#botstuff, #topstuff) .mnr-c",
    blocked: "form#captcha-form",
    needsScript: "body:not(:has([name=q], h3)) #yvlrue",
  },
  paging: {
    parameter: "start",
    offset: true,
    next: "a#pnnext",
    more: "a.T7sFge, [aria-label='More search results']",
  },
};
