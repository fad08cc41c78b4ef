import { names } from "./engine.js";

/** @type {import("./engine.js").Engine} */
export default {
  id: "searxng",
  name: "SearXNG",
  matches: [],
  signature: "meta[name=generator][content^='searxng/' i]",
  path: /\/(search)?$/,
  query: ["q"],
  otherTabs: { categories: /^(images|videos|map)$/ },
  filters: names(`
    categories category_news category_it category_science category_music category_files engines language
    time_range safesearch`),
  markup: {
    result: "#urls article.result",
    link: "h3 > a",
    snippet: "p.content:not(.empty_element)",
    skip: "#sidebar, #answers, .result-images",
    empty: "#urls [role=alert]",
    otherTab:
      ".only_template_images, .only_template_videos, #pagination:not(:has([name=category_general])) :is([name=category_images], [name=category_videos])",
  },
  paging: {
    parameter: "pageno",
    first: 1,
    next: "#pagination form.next_page",
    previous: "#pagination form.previous_page",
  },
};
