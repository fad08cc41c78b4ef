/** The two pages of this tab. Each has a path of its own, and switching loads nothing. */

import { byId, h, render, t } from "./shared.js";

/** @typedef {"past" | "bench"} PageName */

const PAGES = /** @type {const} */ ([
  { name: "past", path: "/history", title: "workbenchHistory" },
  { name: "bench", path: "/", title: "workbenchBench" },
]);

/** @type {(page: PageName) => void} */
let onShow = () => {};

/** @returns {PageName} */
function currentPage() {
  return PAGES.find(({ path }) => path === location.pathname)?.name ?? "bench";
}

/** @param {(page: PageName) => void} listener Told each time that a page comes into view. */
export function startPages(listener) {
  onShow = listener;
  addEventListener("popstate", show);
  show();
}

/** @param {PageName} page */
export function goTo(page) {
  if (page === currentPage()) return;
  history.pushState(null, "", PAGES.find(({ name }) => name === page)?.path);
  show();
  scrollTo(0, 0);
}

function show() {
  const current = currentPage();
  const links = PAGES.map(({ name, path, title }) => {
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      event.preventDefault();
      goTo(name);
    };
    return h("a", { href: path, "aria-current": name === current ? "page" : null, onclick }, t(title));
  });
  byId("pages").ariaLabel = t("workbenchPages");
  render(byId("pages"), links);
  for (const { name, title } of PAGES) {
    byId(`${name}-page`).hidden = name !== current;
    if (name === current) document.title = `${t(title)} · Sidelight`;
  }
  onShow(current);
}
