/** The panel's name, its menu and its close button. */

import { button, icon, iconButton } from "../view/controls.js";
import { byId, h } from "../view/dom.js";
import { counted, t } from "../view/strings.js";

/** @import {SidebarAction, SidebarState} from "../messages.js" */

export function logo() {
  return h("img", { class: "logo", src: "../icons/icon-48.png", alt: "" });
}

/**
 * @param {SidebarState} state
 * @param {(action: SidebarAction) => void} act
 */
export function header(state, act) {
  /** @param {"forget" | "forgetAll" | "openWorkbench" | "openOptions"} type */
  const run = (type) => () => {
    byId("menu").hidePopover();
    act({ type });
  };
  /** @type {(label: string, props: object) => import("../view/dom.js").Child} */
  const item = (label, props) => h("button", { type: "button", class: "menu-item", ...props }, label);
  const hasStar = state.remembered.marks.some(
    ({ star, starred_in }) => star && starred_in === state.answer?.search,
  );
  const starsToo = state.starCount ? counted("forgetStarsToo", state.starCount) : "";

  return [
    logo(),
    h("h1", {}, t("extensionName")),
    state.private && h("span", { class: "badge", title: t("privateExplained") }, t("private")),
    h(
      "button",
      {
        type: "button",
        class: "icon-button",
        popovertarget: "menu",
        title: t("menu"),
        "aria-label": t("menu"),
        onclick: () => act({ type: "countStars" }),
      },
      icon("menu"),
    ),
    h(
      "div",
      { id: "menu", popover: "auto" },
      item(t("openWorkbench"), { onclick: run("openWorkbench") }),
      item(t("openOptions"), { onclick: run("openOptions") }),
      state.answer?.search &&
        item(t("forgetThis"), hasStar ? { popovertarget: "confirm-one" } : { onclick: run("forget") }),
      hasStar && confirmation("confirm-one", [t("forgetStarredConfirm")], t("forgetThis"), run("forget")),
      item(t("forgetAllAsk"), { popovertarget: "confirm" }),
      confirmation("confirm", [t("forgetAllConfirm"), starsToo], t("forgetAll"), run("forgetAll")),
    ),
    iconButton("close", t("closeSidebar"), () => act({ type: "close" })),
  ];
}

/**
 * A question that takes the menu's place.
 * @param {string} id
 * @param {string[]} sentences
 * @param {string} yes
 * @param {() => void} onYes
 */
function confirmation(id, sentences, yes, onYes) {
  return h(
    "div",
    { id, class: "confirm", popover: "auto", role: "alertdialog", "aria-labelledby": `${id}-question` },
    h("p", { id: `${id}-question` }, sentences.join(" ").trim()),
    h(
      "div",
      { class: "buttons" },
      button(t("cancel"), () => byId("menu").hidePopover(), { look: "outlined" }),
      button(yes, onYes, { look: "danger" }),
    ),
  );
}
