import { patterns } from "./engine.js";

/** @type {import("./engine.js").Engine} */
export default {
  id: "yahoo-japan",
  name: "Yahoo! JAPAN",
  matches: patterns(["search.yahoo.co.jp"], "/search*"),
  path: /^\/search(;|$)/,
  query: ["p"],
  filters: ["vd", "vs", "vf", "vm", "qrw"],
  markup: { result: ".sw-Card.Algo", link: "a:has(h3), h3 a", title: "h3", snippet: ".sw-Card__summary" },
  paging: { parameter: "b", first: 1, offset: true },
};
