/** Carries out what the user does in the sidebar. */

import { ask } from "../messages.js";
import { addressOfSearch } from "./search.js";

/** @import {SidebarAction} from "../messages.js" */
/** @import {SettingChange} from "../setting-changes.js" */
/** @import {Sidebar} from "./sidebar.js" */
/** @import {Visit} from "./visit.js" */

/**
 * @typedef {object} Context
 * @property {Visit} visit
 * @property {Sidebar} sidebar
 * @property {(change: SettingChange) => void} changeSetting
 * @property {() => void} dismiss Ends the visit of a page that is not a search.
 */

/**
 * @param {SidebarAction} action
 * @param {Context} context
 */
export function act(action, { visit, sidebar, changeSetting, dismiss }) {
  const { engine, memory, session } = visit;
  switch (action.type) {
    case "open":
      if (engine) changeSetting({ closed: false });
      memory.keep({ panelOpen: true });
      sidebar.open();
      break;
    case "close":
      memory.keep({ panelOpen: false });
      sidebar.close();
      if (engine) changeSetting({ closed: true });
      else dismiss();
      break;
    case "lookDeeper":
      visit.deeper?.start("asked");
      memory.keep({ panelOpen: true });
      sidebar.open();
      break;
    case "stop":
      visit.deeper?.stop();
      break;
    case "setDeeper":
      changeSetting({ deeper: action.when });
      break;
    case "setSiteListed":
      changeSetting({ list: action.list, item: action.site, present: action.present });
      break;
    case "moreLikeShown":
      sidebar.moreLikeShown();
      break;
    case "setGranularity":
      memory.keep({ granularity: action.granularity });
      session.refresh();
      break;
    case "dismissModelNotice":
      visit.telling.clear();
      break;
    case "retry":
      session.retry();
      break;
    case "check":
      visit.check();
      break;
    case "toggleStar":
      visit.marks.toggleStar(action.result, action.star);
      break;
    case "countStars":
      visit.marks.countStars();
      break;
    case "keep":
      if (visit.answer) memory.keep({ place: action.place });
      break;
    case "paint":
      sidebar.paint(action.paint);
      break;
    case "searchFor":
      if (engine) location.assign(addressOfSearch(engine, action.query));
      break;
    case "forget":
    case "forgetAll":
      visit.deeper?.interrupt();
      session.forget(action.type === "forget" ? "one" : "all");
      break;
    case "openOptions":
    case "openWorkbench":
      session.report(ask(action.type));
      break;
  }
}
