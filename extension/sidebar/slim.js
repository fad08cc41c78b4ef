/** The collapsed sidebar (a tab or a chip): a button that opens it, and one that `slim-offer.js` chooses. */

import { icon } from "../view/controls.js";
import { h } from "../view/dom.js";
import { t } from "../view/strings.js";
import { progress } from "./deeper.js";
import { logo } from "./header.js";
import { offerOf } from "./slim-offer.js";

/** @import {SidebarAction, SidebarState} from "../messages.js" */

/**
 * @param {SidebarState} state
 * @param {(action: SidebarAction) => void} act
 */
export function slim(state, act) {
  const { label, type = "open", symbol, title } = offerOf(state);
  const opening = t("openSidebar");
  return h(
    "div",
    { class: state.deeper?.asks ? "slim asking" : "slim" },
    h(
      "h1",
      {},
      h(
        "button",
        { type: "button", title: opening, "aria-label": opening, onclick: () => act({ type: "open" }) },
        logo(),
      ),
    ),
    h(
      "button",
      { type: "button", class: "offer", title, onclick: () => act({ type }) },
      symbol && icon(symbol),
      h("span", { class: "label" }, label),
    ),
    state.deeper?.running && progress(state.answer?.results.length ?? 0, state.deeper),
  );
}
