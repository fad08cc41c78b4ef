import { patterns } from "./engine.js";

const OTHER_TAB = /^(images|videos|news|shopping|products|maps|chat)$/;

/** @type {import("./engine.js").Engine} */
export default {
  id: "duckduckgo",
  name: "DuckDuckGo",
  matches: patterns(
    ["", "safe.", "start.", "noai."].map((prefix) => `${prefix}duckduckgo.com`),
    "/*",
  ),
  path: /^\/$/,
  query: ["q"],
  // These also name instant answers on the web tab.
  otherTabs: { ia: OTHER_TAB, iax: OTHER_TAB, iar: OTHER_TAB, iaxm: /./ },
  filters: ["df", "kl", "kp", "norw"],
  markup: {
    result: "li[data-layout=organic]",
    link: "a[data-testid=result-title-a]",
    snippet: "[data-result=snippet]",
    ads: "[data-layout=ad]",
    blocked: "[data-testid=anomaly-modal], .anomaly-modal__modal",
  },
  paging: { more: "#more-results" },
};
