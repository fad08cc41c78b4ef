/** Handles the requests of `messages.js`. Each kind of sender has its own table of allowed requests. */

import { isOnHostOf } from "../engines/engine.js";
import { ENGINES } from "../engines/index.js";
import { packed, problemOf } from "../messages.js";
import { callDaemon } from "./daemon.js";
import { daemonAddress, workbenchAddress } from "./host.js";
import { openOutsidePrivate } from "./private-windows.js";
import { profileId } from "./profile.js";
import { noteShown, shownBefore } from "./shown-searches.js";
import { arrive, forgetTab, forgetTabs, keep } from "./tab-memory.js";
import { changeTabSetting, readTabSettings, spendPage } from "./tab-settings.js";
import { tellEveryTab, tellTab } from "./tabs.js";
import { setToolbar } from "./toolbar.js";

/** @import {Requests} from "../messages.js" */
/** @typedef {{tab: chrome.tabs.Tab & {id: number}, frameId: number, url: string}} Sender */
/**
 * @typedef {{[Type in keyof Requests]?:
 *   (argument: Requests[Type][0], sender: Sender) => Requests[Type][1] | Promise<Requests[Type][1]>}} Handlers
 */

/** @type {Handlers} */
const FROM_EITHER = {
  countHistory: () => callDaemon("GET", "/v1/history"),
  forgetAll: async () => {
    await callDaemon("DELETE", "/v1/searches");
    await forgetTabs();
    tellEveryTab({ type: "check" });
  },
  openWorkbench: async (_, { tab }) => {
    const url = new URL(await workbenchAddress());
    url.pathname = "/history";
    // The workbench records what is opened from it, and cannot tell that its window is private.
    await openOutsidePrivate(url.href, tab);
  },
};

/** @type {Handlers} */
const FROM_OPTIONS = {
  ...FROM_EITHER,
  status: () => callDaemon("GET", "/v1/status"),
  readPreferences: () => callDaemon("GET", "/v1/settings"),
  writePreferences: async (changes) => {
    await callDaemon("PUT", "/v1/settings", changes);
    tellEveryTab({ type: "check" });
  },
};

/** @type {Handlers} */
const FROM_CONTENT = {
  ...FROM_EITHER,
  enginesHere: (_, { url }) =>
    packed(ENGINES.filter((engine) => engine.signature || isOnHostOf(engine, new URL(url)))),
  ping: () => {},
  wake: async () => {
    await daemonAddress();
  },
  postPage: async ({ key, ...page }, { tab }) => {
    const answer = await callDaemon("POST", "/v1/pages", await fromTab(page, tab));
    // Not waited for, since the sidebar does not need it.
    noteShown(tab.id, key, answer);
    return answer;
  },
  opened: async (choice, { tab }) => callDaemon("POST", "/v1/opened", await fromTab(choice, tab)),
  star: async (choice, { tab }) => callDaemon("POST", "/v1/stars", await fromTab(choice, tab)),
  unstar: ({ star }) => callDaemon("DELETE", `/v1/stars/${encodeURIComponent(star)}`),
  readMarks: (search, { tab }) => callDaemon("POST", "/v1/marks", { ...search, private: tab.incognito }),
  cluster: (search) => callDaemon("POST", "/v1/cluster?infer_query=true&reuse=true", search),
  forget: async ({ search }, { tab }) => {
    await callDaemon("DELETE", `/v1/searches/${encodeURIComponent(search)}`);
    await forgetTab(tab.id);
    tellEveryTab({ type: "check" });
  },
  wasForgotten: async ({ search, saved }, { tab }) => {
    const reply = await callDaemon("GET", `/v1/searches/${encodeURIComponent(search)}`);
    // An unsaved search is also missing after the daemon restarts, which does not count as forgetting.
    const forgotten = Boolean(reply.missing && (saved || reply.forgotten));
    if (forgotten) await forgetTab(tab.id);
    return forgotten;
  },
  arrive: async (search, { tab }) => ({
    ...(await arrive(tab.id, search)),
    returnedTo: search.arrival === "history" ? await shownBefore(tab.id, search.key) : undefined,
  }),
  keep: (search, { tab }) => keep(tab.id, search),
  spendPage: ({ engine }, { tab }) => spendPage(engine, tab),
  readSettings: (_, { tab }) => readTabSettings(tab),
  changeSetting: (change, { tab }) => changeTabSetting(change, tab),
  openOptions: () => chrome.runtime.openOptionsPage(),
  show: ({ frameId, state }, { tab }) => {
    const port = chrome.tabs.connect(tab.id, { frameId });
    // The frame may have gone, and Chromium logs that unless the error is read.
    port.onDisconnect.addListener(() => void chrome.runtime.lastError);
    port.postMessage(state);
  },
  setToolbar: ({ state }, { tab }) => setToolbar(state, tab),
};

/** @type {Handlers} */
const FROM_SIDEBAR = {
  act: ({ ticket, action }, { tab, frameId }) => tellTab(tab, { type: "act", ticket, frameId, action }),
  prepareSteering: (search) => callDaemon("POST", "/v1/steerings", search),
  steer: ({ steering, wish }) => callDaemon("POST", `/v1/steerings/${encodeURIComponent(steering)}`, wish),
};

/**
 * Adds what only the background knows of a search: whether it is private, and its browser profile.
 * @param {{scope: string}} request
 * @param {chrome.tabs.Tab} tab
 */
async function fromTab(request, tab) {
  return { ...request, private: tab.incognito, scope: `${await profileId} ${request.scope}` };
}

/** @param {chrome.runtime.MessageSender} sender */
function handlersFor({ url, frameId }) {
  if (frameId !== 0) return FROM_SIDEBAR;
  return url?.startsWith(`${location.origin}/options/`) ? FROM_OPTIONS : FROM_CONTENT;
}

/**
 * @param {{type: keyof Requests, argument: never}} request
 * @param {chrome.runtime.MessageSender} sender
 */
export async function answerRequest({ type, argument }, sender) {
  try {
    const handler = handlersFor(sender)[type];
    if (!handler) throw new Error(`This part of the extension may not ask for ${type}.`);
    return { value: await handler(argument, /** @type {Sender} */ (sender)) };
  } catch (error) {
    return { problem: problemOf(error) };
  }
}
