/** Runs in the sidebar's iframe. It renders each `SidebarState` it receives, and sends back the user's actions. */

import { ask, connectSidebar } from "../messages.js";
import { ignoreRepeatClicks } from "../view/clicks.js";
import { byId, render } from "../view/dom.js";
import { marksByRow } from "../view/marks.js";
import { leaveEscapeToMenus } from "../view/openers.js";
import { SiteRules } from "../view/sites.js";
import { t, useStrings } from "../view/strings.js";
import { AnswerView } from "../view/view.js";
import { deeperControls } from "./deeper.js";
import { header } from "./header.js";
import { reportLinkPresses } from "./links.js";
import { messages, trouble } from "./notices.js";
import { seenBeforeLine } from "./seen-before.js";
import { slim } from "./slim.js";
import { reloadIfUpgraded } from "./upgrade.js";

/** @import {SidebarState, Theme} from "../messages.js" */

// In pixels: one group's row, and everything else that must be visible, including the first find and the footer.
const GROUP_HEIGHT = 30;
const OTHER_HEIGHT = 314;
const FEWEST_GROUPS = 5;

useStrings(chrome.i18n.getMessage);
document.documentElement.lang = t("language");
ignoreRepeatClicks();
leaveEscapeToMenus();

/** @type {SidebarState | undefined} */
let shown;
const act = connectSidebar(draw);
const view = new AnswerView(byId("view"), "_top", {
  setGranularity: (granularity) => act({ type: "setGranularity", granularity }),
  setSiteListed: (list, site, present) => act({ type: "setSiteListed", list, site, present }),
  steering: {
    open: (search) => ask("prepareSteering", search),
    ask: (steering, wish) => ask("steer", { steering, wish }),
  },
  lookDeeper: () => act({ type: "lookDeeper" }),
  keep: (place) => act({ type: "keep", place }),
  paint: (paint) => act({ type: "paint", paint }),
});

reloadIfUpgraded();

reportLinkPresses(byId("panel"), act);

document.addEventListener("keydown", (event) => {
  const taken = event.defaultPrevented || event.isComposing;
  if (event.key === "Escape" && !taken && shown?.shape === "panel") act({ type: "close" });
});

addEventListener("resize", () => shown && draw(shown));

addEventListener("focus", () => {
  act({ type: "check" });
  // The extension's shortcut gives the focus to the frame as a whole. A click gives it to the control
  // under the pointer a moment later, which Firefox skips if a script has moved the focus meanwhile.
  setTimeout(() => document.hasFocus() && !document.querySelector(":focus, :active") && focusFirstControl());
});

/** @param {SidebarState} state */
function draw(state) {
  const isPanel = state.shape === "panel";
  const focusWasInside = shown ? document.querySelector(":focus") : document.hasFocus();
  applyTheme(state.theme);
  document.body.dataset.shape = state.shape;
  byId("slim").hidden = isPanel;
  byId("panel").hidden = !isPanel;
  render(byId("slim"), !isPanel && slim(state, act));
  render(byId("header"), header(state, act));
  render(byId("messages"), messages(state, act));
  render(byId("seen-before"), seenBeforeLine(state));
  render(byId("trouble"), trouble(state, act));
  render(byId("deeper"), deeperControls(state, act));
  showMarks(state);
  drawAnswer(state);
  if (state.moreLike !== null) {
    view.showLikeIndex(state.moreLike);
    act({ type: "moreLikeShown" });
  }
  // After an upgrade by pip alone, the host writes the new files and then refuses the old extension.
  if (state.problem?.kind === "notStarted") reloadIfUpgraded();
  shown = state;
  if (focusWasInside && !document.querySelector(":focus")?.checkVisibility()) focusFirstControl();
}

/** @param {SidebarState} state */
function drawAnswer(state) {
  const { answer, visit, revision, granularity, place, lastOpened, engine, deeper } = state;
  if (!answer || !shown?.answer || visit !== shown.visit) view.clear(place);
  view.sites = new SiteRules(state);
  view.lastOpened = lastOpened;
  // Someone who has asked for more groups wants to see them.
  view.firstGroups =
    granularity > 0
      ? Infinity
      : Math.max(FEWEST_GROUPS, Math.floor((innerHeight - OTHER_HEIGHT) / GROUP_HEIGHT));
  view.arriving = deeper?.running ?? false;
  view.canLookDeeper = view.arriving || (deeper?.possible ?? false);
  // Otherwise a state that was already on its way would pull the slider back.
  if (granularity !== shown?.granularity) view.granularity = granularity;
  view.actions.searchFor = engine ? (query) => act({ type: "searchFor", query }) : undefined;
  if (!answer) return;
  if (view.answer && revision === shown?.revision) return view.draw();
  view.repaint();
  view.show(answer);
}

/** @param {SidebarState} state */
function showMarks({ answer, remembered }) {
  view.marks = answer ? marksByRow(answer, remembered.marks) : new Map();
  view.actions.setStarred = remembered.can_star
    ? (result, star) => act({ type: "toggleStar", result, star })
    : undefined;
}

/** @param {Theme} theme */
function applyTheme({ scheme, direction, background, font }) {
  const root = document.documentElement;
  root.dir = direction;
  root.style.colorScheme = scheme;
  root.style.setProperty("--background", background);
  root.style.setProperty("--font", font && `${font}, system-ui, sans-serif`);
}

function focusFirstControl() {
  const wanted =
    shown?.shape === "panel"
      ? [".cluster .opener", ".want input", "#messages button", "#header button"]
      : [".offer"];
  const control = wanted.map((selector) => document.querySelector(selector)).find(Boolean);
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
}
