import { names, patterns } from "./engine.js";
import { GOOGLE_DOMAINS } from "./google-domains.js";

/** @type {import("./engine.js").Engine} */
export default {
  id: "scholar",
  name: "Google Scholar",
  matches: patterns(
    GOOGLE_DOMAINS.map((domain) => `scholar.google.${domain}`),
    "/scholar*",
  ),
  path: /^\/scholar$/,
  query: ["q", "as_q"],
  // Not `hl` or `as_sdt`: Scholar adds them to every next link.
  filters: names(`
    as_ylo as_yhi as_rr as_vis scisbd cites scipsc lr nfpr as_epq as_oq as_eq as_occt as_sauthors
    as_publication`),
  markup: {
    result: ".gs_r.gs_or",
    link: "h3.gs_rt a",
    snippet: ".gs_rs",
    blocked: "form#gs_captcha_f, form#captcha-form",
  },
  paging: { parameter: "start", offset: true, sizeParameter: "num", next: "#gs_n a" },
};
