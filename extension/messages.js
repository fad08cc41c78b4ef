/**
 * Every message between the extension's parts.
 *
 *     content script  ⇄
 *     sidebar frame   ⇄  background  ⇄  daemon
 *     options page    ⇄
 *
 * A page's content script holds its state, and no port stays open, so the browser may suspend the
 * background at any time.
 */

/** @import {Engine} from "./engines/index.js" */
/** @import {SettingChange} from "./setting-changes.js" */
/** @import {Settings} from "./settings.js" */
/** @import {Answer} from "./view/answer.js" */
/** @import {Paint} from "./view/paint.js" */
/** @import {SiteLists} from "./view/sites.js" */
/** @import {Steered, SteeredSearch, Wish} from "./view/steering.js" */
/** @import {ViewState} from "./view/view.js" */

/**
 * Why the daemon gave no answer. `detail` is the browser's or the daemon's own line.
 * - notInstalled: the browser finds no native host; `sidelight setup` fixes it.
 * - notStarted: the host could not start the daemon, or is of another version; `detail` says what to do.
 * - noPermission: the user took away access to 127.0.0.1; the options page asks for it again.
 * - unreachable: the daemon does not answer; `sidelight doctor` finds out why.
 * - slow: it has not answered yet.
 * - refused: the daemon answered with the error `detail`.
 * @typedef {object} Problem
 * @property {"notInstalled" | "notStarted" | "noPermission" | "unreachable" | "slow" | "refused"} kind
 * @property {string} detail
 * @property {boolean} [forgetting] It was a request to forget that failed.
 */

/**
 * @typedef {"enough" | "lastPage" | "repeated" | "limit" | "challenge" | "sentAway" | "needsScript"
 *   | "offline" | "error" | "stopped"} Ending
 */

/**
 * @typedef {object} Deeper
 * @property {boolean} possible Whether there is a further page to read.
 * @property {boolean} running
 * @property {number} goal The number of results at which this run ends; progress is the answer's count.
 * @property {Ending | null} ending Why the last run ended.
 * @property {string | null} link The address of the bot check, or other page, that ended it.
 * @property {boolean} asks The user has not yet said when to look deeper.
 * @property {boolean} resting Automatic reading is paused after a bot check.
 */

/**
 * What the tab stores of a search, for when the user comes back to it.
 * @typedef {object} SearchState
 * @property {ViewState} [place] The view's open groups, filters and scroll position.
 * @property {number} [granularity]
 * @property {boolean} [panelOpen] The user opened the panel.
 * @property {string} [lastOpened] The identity of the result that the user opened last.
 * @property {string} [readDeeper] The id of the stored search for which a run of "Look deeper" came to an end.
 * @property {number | null} [readingTo] The goal of a run that the user asked for, until it comes to an end.
 */

/**
 * How the user came to a page of results: by searching, by the engine's pager, or by Back or Forward.
 * @typedef {"fresh" | "paging" | "history"} Arrival
 */

/** @typedef {Pick<Answer, "search" | "saved">} HeldSearch A search's id, and whether it is on disk. */

/**
 * What a tab knows of a search that it comes to.
 * @typedef {object} Arrived
 * @property {SearchState} kept
 * @property {boolean} needsMore
 * @property {HeldSearch} [returnedTo] After Back or Forward, the search as the tab last showed it.
 */

/**
 * The page's own look, as CSS values.
 * @typedef {object} Theme
 * @property {"light" | "dark"} scheme The frame is transparent only if its root has this `color-scheme`.
 * @property {"ltr" | "rtl"} direction
 * @property {string} background
 * @property {string} font
 */

/**
 * The sidebar fills its frame. A panel is at least 280 pixels wide; the slim shapes are in `SLIM_SIZES`.
 * @typedef {"panel" | "tab" | "chip"} Shape
 */

/** A tab stands upright at the window's edge. A chip lies above the results where they leave no room. */
export const SLIM_SIZES = { tab: { width: 36, height: 250 }, chip: { width: 250, height: 32 } };

/** With fewer groups, the panel does not open by itself, and the slim shapes offer "Look deeper". */
export const FEWEST_CLUSTERS = 2;

/**
 * @typedef {object} SidebarState
 * @property {number} visit Changes with the search: forget what was open, chosen or filtered.
 * @property {number} revision Changes with `answer`.
 * @property {"working" | "ready" | "empty" | "blocked" | "unreadable" | "forgotten"} status
 * @property {Answer | null} answer
 * @property {Problem | null} problem May come with an earlier answer. Offer "retry".
 * @property {{id: string, name: string} | null} engine Null for "Cluster this page": nothing is stored,
 *   and there is no looking deeper, searching again or forgetting.
 * @property {Answer["model_notice"]} modelNotice The answer's notice, only in the visit that first shows it.
 * @property {Remembered} remembered Which results were opened or starred, and saved pages that fit the query.
 * @property {number | null} starCount The stars in the whole history, after the action `countStars`.
 * @property {boolean} private
 * @property {Deeper | null} deeper
 * @property {number} granularity From -2 (fewer groups) to 2.
 * @property {ViewState} [place] Where the user was, for a frame that is new to this search.
 * @property {number | null} lastOpened The index of the result that the user opened last from this search.
 * @property {string[]} hiddenSites Only the rules that match a result or a recalled page, as in `pinnedSites`.
 * @property {string[]} pinnedSites
 * @property {number | null} moreLike The index of a result whose "More like this" was pressed on the page.
 *   The frame replies with "moreLikeShown".
 * @property {Shape} shape
 * @property {Theme} theme
 */

/**
 * `check` asks whether the search has been forgotten elsewhere.
 * @typedef {{type: "ready" | "open" | "close" | "retry" | "lookDeeper" | "stop" | "forget" | "forgetAll"}
 *   | {type: "openOptions" | "openWorkbench" | "check" | "moreLikeShown" | "dismissModelNotice" | "countStars"}
 *   | {type: "toggleStar", result: ChosenResult, star: string | null}
 *   | {type: "linkPressed", address: string, isCertain: boolean}
 *   | {type: "paint", paint: Paint}
 *   | {type: "keep", place: ViewState}
 *   | {type: "searchFor", query: string}
 *   | {type: "setGranularity", granularity: number}
 *   | {type: "setDeeper", when: Settings["deeper"]}
 *   | {type: "setSiteListed", list: keyof SiteLists, site: string, present: boolean}} SidebarAction
 */

/** @typedef {{rank: number, title: string, snippet: string, url?: string, link?: string, site?: string}} PostedResult */
/** @typedef {{query: string, results: PostedResult[], settings: {granularity: number}}} PostedSearch */
/** @typedef {{title: string, snippet: string} & Partial<Record<"url" | "link" | "site", string | null>>} ChosenResult */
/** @typedef {{engine: string, query: string, scope: string, search?: string, result: ChosenResult}} Choice */
/** @typedef {Required<Pick<Answer, "marks" | "recalled" | "can_star">> & Pick<Answer, "records_opened">} Remembered */
/** @typedef {{retention_days: number, remember_opened: boolean}} Preferences */
/** @typedef {Settings & {private: boolean}} TabSettings */

/**
 * What the background can be asked: each request's argument and reply.
 * @typedef {object} Requests
 *
 * From the options page:
 * @property {[void, {version: string, extension_folder: string}]} status
 * @property {[void, Preferences]} readPreferences
 * @property {[Partial<Preferences>, unknown]} writePreferences
 *
 * From the options page or a content script:
 * @property {[void, {opened: number, stars: number}]} countHistory
 * @property {[void, unknown]} forgetAll
 * @property {[void, unknown]} openWorkbench
 *
 * From a content script:
 * @property {[void, string]} enginesHere The engines that the sender's host may run, `packed`.
 * @property {[void, unknown]} ping Does nothing but wake the background.
 * @property {[void, unknown]} wake Starts the daemon while the page is still loading.
 * @property {[PostedSearch & {key: string, engine: string, page: number, scope: string}, Answer]} postPage
 * @property {[PostedSearch, Answer]} cluster
 * @property {[Choice, unknown]} opened
 * @property {[Choice, unknown]} star
 * @property {[{star: string}, unknown]} unstar
 * @property {[{query: string, language: string, results: ChosenResult[]}, Remembered]} readMarks
 * @property {[{search: string}, unknown]} forget
 * @property {[{search: string, saved?: boolean}, boolean]} wasForgotten
 * @property {[{key: string, query: string, arrival: Arrival}, Arrived]} arrive
 * @property {[{key: string, kept: SearchState}, unknown]} keep
 * @property {[{engine: string}, boolean]} spendPage Counts an automatic request, if today's limit allows it.
 * @property {[void, TabSettings]} readSettings
 * @property {[SettingChange, TabSettings]} changeSetting
 * @property {[void, unknown]} openOptions
 * @property {[{frameId: number, state: SidebarState}, unknown]} show
 * @property {[{state: "working" | "off" | "noDaemon"}, unknown]} setToolbar
 *
 * From a sidebar frame:
 * @property {[{ticket: string, action: SidebarAction}, unknown]} act
 * @property {[SteeredSearch, {steering: string}]} prepareSteering
 * @property {[{steering: string, wish: Wish}, Steered]} steer Sent as the user types, bypassing the content script.
 */

/**
 * What the background tells a content script.
 * @typedef {{type: "act", ticket: string, frameId: number, action: SidebarAction}
 *   | {type: "toolbar" | "sidebarKey" | "lookDeeper" | "check" | "settingsChanged" | "tabOpened"}
 *   | {type: "upgraded", text: string, reload: string, dismiss: string}} PageMessage
 */

/** Serialises engine declarations, since a message cannot hold a RegExp. @param {Engine[]} engines */
export function packed(engines) {
  return JSON.stringify(engines, (_, value) =>
    value instanceof RegExp ? { regExp: value.source, flags: value.flags } : value,
  );
}

/**
 * @param {string} text
 * @returns {Engine[]}
 */
export function unpacked(text) {
  return JSON.parse(text, (_, value) => (value?.regExp ? new RegExp(value.regExp, value.flags) : value));
}

export class ProblemError extends Error {
  /** @param {Problem["kind"]} kind */
  constructor(kind, detail = "") {
    super(`${kind} ${detail}`);
    /** @type {Problem} */
    this.problem = { kind, detail };
  }
}

/**
 * @param {unknown} error
 * @returns {Problem}
 */
export function problemOf(error) {
  return error instanceof ProblemError ? error.problem : { kind: "refused", detail: String(error) };
}

/**
 * Asks the background, and throws a `ProblemError` if that fails.
 * @template {keyof Requests} Type
 * @param {Type} type
 * @param {Requests[Type][0]} [argument]
 * @returns {Promise<Requests[Type][1]>}
 */
export async function ask(type, argument) {
  let reply;
  try {
    reply = await chrome.runtime.sendMessage({ type, argument });
  } catch (error) {
    throw new ProblemError("unreachable", String(error));
  }
  if (reply.problem) throw new ProblemError(reply.problem.kind, reply.problem.detail);
  return reply.value;
}

/**
 * The sidebar frame's end. Its ticket is known only to the content script that made the frame, so a
 * copy that a page frames by itself is sent no state, and its actions are dropped.
 * @param {(state: SidebarState) => void} onState
 * @returns {(action: SidebarAction) => Promise<unknown>}
 */
export function connectSidebar(onState) {
  const ticket = location.hash.slice(1);
  /** @param {SidebarAction} action */
  const act = (action) => ask("act", { ticket, action });
  // A port for each state: an `onMessage` listener here would be sent every other tab's requests too.
  chrome.runtime.onConnect.addListener((port) =>
    port.onMessage.addListener((state) => {
      port.disconnect();
      onState(state);
    }),
  );
  act({ type: "ready" });
  return act;
}
