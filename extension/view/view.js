/** The view of an answer, shared by the sidebar and the workbench. It holds what is open, chosen and typed. */

import { Choices } from "./choices.js";
import { render } from "./dom.js";
import { isFiltering, NO_FILTERS, passing } from "./filters.js";
import { groupsOf, narrowed, rowsOf } from "./groups.js";
import { groupedLayout, steeredLayout } from "./layout.js";
import { Lists } from "./lists.js";
import { Notice } from "./notice.js";
import { focusReturnTo, moveAmongOpeners, openerOf } from "./openers.js";
import { paintOf } from "./paint.js";
import { topBar } from "./refine.js";
import { idleLists } from "./sections.js";
import { SiteRules } from "./sites.js";
import { Scrolling, withScrollAnchor } from "./steady.js";
import { LiveRanking, SteeringSession } from "./steering.js";
import { t } from "./strings.js";
import { keysOf, NO_GROUPS, snapshotOf, trackGroups } from "./tracking.js";
import { handleSteeringKey, wantedText } from "./want.js";

/** @import {Answer} from "./answer.js" */
/** @import {Choice} from "./choices.js" */
/** @import {Filters} from "./filters.js" */
/** @import {Group, Groups, Row} from "./groups.js" */
/** @import {Snapshots} from "./tracking.js" */
/** @import {Paint} from "./paint.js" */
/** @import {SiteLists} from "./sites.js" */
/** @import {SteeringRoutes} from "./steering.js" */

/** @typedef {{want: string, like: string | null}} Wish The box's text, and the key of the "More like this" result. */

/** @type {Wish} */
const NO_WISH = { want: "", like: null };

/**
 * Where the user is in a search, as plain data. It names results and no ids, so it fits a later answer too.
 * @typedef {object} ViewState
 * @property {Snapshots} groups
 * @property {string[]} open
 * @property {{ticked: Choice[], hidden: Choice[]}} choices
 * @property {Filters} filters
 * @property {Wish} [wish]
 * @property {string[]} [openedUnmarked]
 * @property {[string, number][]} lengths
 * @property {number} scroll
 */

/**
 * What the view's host does for it. A control whose action is missing is not drawn.
 * @typedef {object} Actions
 * @property {(granularity: number) => void} setGranularity
 * @property {SteeringRoutes} steering
 * @property {(place: ViewState) => void} [keep] Told each change of place.
 * @property {(paint: Paint) => void} [paint] Told each change in how the engine's page should look.
 * @property {(result: Row["result"], star: string | null) => void} [setStarred] Given the star that it has now.
 * @property {(query: string) => void} [searchFor]
 * @property {() => void} [lookDeeper]
 * @property {(list: keyof SiteLists, rule: string, present: boolean) => void} [setSiteListed]
 * @property {(clusters: Group[]) => void} [drawn] Told the clusters as they are now filtered.
 */

export class AnswerView {
  /** @type {Answer | null} The one on show. */
  answer = null;
  /** @type {Groups | null} */
  groups = null;
  filters = NO_FILTERS;
  wish = NO_WISH;
  choices = new Choices();
  /** @type {Set<string>} Keys of the open groups, parts, repeats and panel. */
  open = new Set();
  lists = new Lists(() => this.draw());
  notice = new Notice(() => this.draw());
  sites = new SiteRules();
  /** @type {number | null} The result that the user opened last, by its index in the latest answer. */
  lastOpened = null;
  granularity = 0;
  canLookDeeper = false;
  /** @type {Map<string, import("./answer.js").Mark>} By row key: the results that were opened or starred. */
  marks = new Map();
  /** How many groups are listed before "Show more". */
  firstGroups = Number.POSITIVE_INFINITY;
  /** More pages are on their way, and the groups hold still until they have all come. */
  arriving = false;

  /** @type {Answer | null} */
  #latest = null;
  #isBehind = false;
  #isRegrouping = false;
  /** @type {Snapshots} What a restored place remembers, until there is an answer. */
  #remembered = NO_GROUPS;
  /** @type {Group | null} */
  #pointedAt = null;
  /** @type {string | null} The opened result that the finds follow. */
  #openedKey = null;
  /** @type {typeof this.marks} The marks as the finds last followed them. */
  #marksFollowed = new Map();
  /** @type {Set<string>} Keys of the opened results that have no mark, as when no history is kept. */
  #openedUnmarked = new Set();
  /** @type {{key: string, scroll: number} | null} Where "More like this" was pressed, until the view is back there. */
  #likeOrigin = null;
  #paint = () => {};
  #placeChanges = new ChangeDetector();
  #paintChanges = new ChangeDetector();
  #scrolling;
  #steering;

  /**
   * @param {HTMLElement} root It scrolls.
   * @param {"_top" | "_blank"} linkTarget
   * @param {Actions} actions
   */
  constructor(root, linkTarget, actions) {
    this.root = root;
    this.linkTarget = linkTarget;
    this.actions = actions;
    this.#scrolling = new Scrolling(root, () => this.#keep());
    this.#steering = new SteeringSession(actions.steering);
    /** The results that fit the wish. */
    this.matching = new LiveRanking(this.#steering, () => this.draw());
    this.likeOpened = new LiveRanking(this.#steering, () => withScrollAnchor(root, () => this.draw()));
    root.classList.add("view");
    root.addEventListener("keydown", (event) => handleSteeringKey(this, event));
    root.addEventListener("keydown", (event) => moveAmongOpeners(root, event));
    // Groups and finds that stayed put under the pointer can now take their new order.
    root.addEventListener("pointerleave", ({ pointerType }) => {
      if (this.#latest && pointerType !== "touch") this.show(this.#latest);
    });
    // Back from another tab, the pointer is often still on the view. Not `visibilitychange`: with that
    // listener in our frame, Chromium leaves the engine's page out of its back/forward cache.
    addEventListener("focus", () => {
      this.#followOpened();
      this.draw();
    });
  }

  /**
   * Shows a later answer to the same search, and leaves what is open where it is.
   * @param {Answer} answer
   */
  show(answer) {
    this.#latest = answer;
    this.#isBehind = true;
    this.draw();
  }

  /**
   * Forgets the search, before another is shown.
   * @param {ViewState | null} [place] Where the user was in that other search.
   */
  clear(place) {
    this.answer = this.#latest = this.groups = this.#pointedAt = this.#openedKey = this.#likeOrigin = null;
    this.#isBehind = false;
    this.#paint = () => {};
    this.#placeChanges = new ChangeDetector();
    this.repaint();
    this.notice.dismiss();
    render(this.root);
    this.#remembered = place?.groups ?? NO_GROUPS;
    this.open = new Set(place?.open);
    this.choices = new Choices(structuredClone(place?.choices));
    this.filters = place?.filters ?? NO_FILTERS;
    this.wish = place?.wish ?? NO_WISH;
    this.#openedUnmarked = new Set(place?.openedUnmarked);
    this.lists.clear(place?.lengths);
    this.#scrolling.returnTo(place?.scroll ?? 0);
  }

  /** Has the next drawing send the paint again, for a page that has changed or dropped it. */
  repaint() {
    this.#paintChanges = new ChangeDetector();
  }

  /** Closes the groups, before an answer that groups the same results in another way. */
  closeGroups() {
    this.open = new Set(this.open.has("refine") ? ["refine"] : []);
    this.lists.clear();
  }

  draw() {
    this.#isRegrouping &&= this.arriving;
    const forgottenKey = this.lastOpened === null ? this.#openedKey : null;
    if (forgottenKey) this.#openedUnmarked.delete(forgottenKey);
    // The finds do not change under the pointer of someone who is opening them in new tabs.
    if (!this.answer || forgottenKey || !this.root.matches(":hover")) this.#followOpened();
    const newer = this.#isBehind && !this.#isHoldingGroups() ? this.#latest : null;
    if (newer) this.#catchUp(newer);
    this.matching.follow(this.answer, wantedText(this.wish), this.wish.like);
    this.likeOpened.follow(this.answer, "", this.#openedKey);
    if (newer) withScrollAnchor(this.root, () => this.#render());
    else this.#render();
  }

  prepareSteering() {
    if (this.answer) this.#steering.prepare(this.answer);
  }

  /** @param {Partial<Wish>} changes */
  steer(changes) {
    this.wish = { ...this.wish, ...changes };
    if (!this.wish.like) this.#likeOrigin = null;
    if ("want" in changes) this.lists.reset("matches");
    this.lists.reset("alike");
    this.draw();
    this.root.scrollTop = 0;
  }

  /** @param {number} index In the latest answer. */
  showLikeIndex(index) {
    const row = rowsOf(this.#latest?.results ?? [])[index];
    if (row) this.showLike(row.key);
  }

  /** @param {string} key */
  showLike(key) {
    if (!this.wish.like) this.#likeOrigin = { key, scroll: this.root.scrollTop };
    this.steer({ like: key });
    /** @type {HTMLElement | null} */ (this.root.querySelector(".steered header > button"))?.focus();
  }

  /** Goes back to where "More like this" was pressed. */
  leaveLike() {
    const { like } = this.wish;
    if (like) this.#likeOrigin ??= { key: like, scroll: 0 };
    this.wish = { ...this.wish, like: null };
    this.draw();
  }

  /**
   * @param {string} key
   * @param {Group[]} siblings Those that close when this opens.
   */
  toggle(key, siblings = []) {
    const wasOpen = this.open.delete(key);
    for (const sibling of siblings) this.open.delete(sibling.key);
    if (!wasOpen) this.open.add(key);
    withScrollAnchor(this.root, () => this.draw());
    openerOf(this.root, key)?.closest("li")?.querySelector(".result")?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Opens one cluster alone, at one of its parts if that is given, and scrolls to it.
   * @param {string} key
   * @param {string} [partKey]
   */
  reveal(key, partKey) {
    this.closeGroups();
    this.wish = NO_WISH;
    this.#likeOrigin = null;
    this.open.add(key);
    if (partKey) this.open.add(partKey);
    this.draw();
    const opener = openerOf(this.root, key);
    this.root.scrollTop = opener?.closest("li")?.offsetTop ?? 0;
    opener?.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} key */
  tick(key) {
    const { clusters = [], other } = this.groups ?? {};
    if (this.choices.isTicked(key)) this.choices.release(key);
    else for (const cluster of clusters) if (cluster.key === key) this.choices.tick(cluster);
    // The ticked results come under the groups, where an open one would push them out of sight.
    for (const group of [...clusters, other]) this.open.delete(group?.key ?? "");
    withScrollAnchor(this.root, () => this.draw());
    for (const wanted of [this.root.querySelector(".chosen .result"), openerOf(this.root, key)]) {
      wanted?.scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {string} key */
  hide(key) {
    const clusters = this.groups?.clusters ?? [];
    for (const cluster of clusters) if (cluster.key === key) this.choices.hide(cluster, clusters);
    this.open.delete(key);
    this.draw();
  }

  /** @param {{key: string}[]} choices Ticked or hidden. */
  release(choices) {
    for (const { key } of choices) this.choices.release(key);
    this.draw();
  }

  /** @param {Partial<Filters>} changes */
  filter(changes) {
    this.filters = { ...this.filters, ...changes };
    this.draw();
  }

  /**
   * Hides or pins a site, and offers to undo that.
   * @param {keyof SiteLists} list
   * @param {string} site
   */
  addSite(list, site) {
    const undo = () => this.actions.setSiteListed?.(list, site, false);
    // A hidden result takes the focused button with it, and Undo is many presses of Tab away. A pin stays.
    const pressed = list === "hiddenSites" ? this.root.querySelector(".result :focus-visible") : null;
    const returnFocus = pressed ? focusReturnTo(this.root, pressed) : undefined;
    this.actions.setSiteListed?.(list, site, true);
    this.notice.say(t(list === "hiddenSites" ? "siteHidden" : "sitePinned", site), undo, returnFocus);
    if (pressed)
      /** @type {HTMLElement | null} */ (this.root.querySelector(".notice button"))?.focus({
        preventScroll: true,
      });
  }

  /** @param {string} key */
  wasOpened(key) {
    return this.#openedUnmarked.has(key) || Boolean(this.#marksFollowed.get(key)?.opened);
  }

  /** @param {Row} row */
  isPinned({ result }) {
    return this.sites.match(result.host).standing === "pinned";
  }

  /**
   * @template {Row} Item
   * @param {Item[]} rows
   */
  pinnedFirst(rows) {
    return [...rows.filter((row) => this.isPinned(row)), ...rows.filter((row) => !this.isPinned(row))];
  }

  /** @param {number} granularity */
  regroup(granularity) {
    this.granularity = granularity;
    this.#isRegrouping = true;
    this.closeGroups();
    this.draw();
    this.actions.setGranularity(granularity);
  }

  /**
   * The rows that are listed, or would be with other filters.
   * @param {Partial<Filters>} changes
   */
  listed(changes = {}) {
    const passes = this.#passing(changes);
    return (this.groups?.all ?? []).filter(
      (row) => passes(row) && this.sites.match(row.result.host).standing !== "hidden",
    );
  }

  /**
   * How far into a group the user has gone: the group, its open part, and so on.
   * @param {Group} group
   * @returns {Group[]}
   */
  pathInto(group) {
    const part = group.parts.find(({ key }) => this.open.has(key));
    return part ? [group, ...this.pathInto(part)] : [group];
  }

  /**
   * Handlers that point out a group's results on the page while the pointer is on an element.
   * @param {Group} group
   */
  pointing(group) {
    /** @param {Group | null} target */
    const pointAt = (target) => () => {
      this.#pointedAt = target;
      this.#paint();
    };
    return { onpointerenter: pointAt(group), onpointerleave: pointAt(null) };
  }

  /** Groups on show stay as they are while pages arrive. A filter, though, must see all that is read. */
  #isHoldingGroups() {
    const isNarrowed = isFiltering(this.filters) || wantedText(this.wish) || this.wish.like;
    if (!this.arriving || !this.groups || this.#isRegrouping || isNarrowed) return false;
    return this.groups.clusters.length > 0 || this.root.matches(":hover");
  }

  #followOpened() {
    this.#marksFollowed = this.marks;
    const results = this.#latest?.results ?? [];
    this.#openedKey = this.lastOpened === null ? null : (rowsOf(results)[this.lastOpened]?.key ?? null);
    if (this.#openedKey) this.#openedUnmarked.add(this.#openedKey);
    // A mark takes over, so that a page is a find again once the user has it forgotten.
    for (const [key, { opened }] of this.marks) if (opened) this.#openedUnmarked.delete(key);
  }

  /** @param {Answer} answer */
  #catchUp(answer) {
    const before = this.choices.asTicked(this.groups ?? this.#remembered);
    /** @param {string} key */
    const inUse = (key) => this.open.has(key) || this.choices.isTicked(key);
    this.answer = answer;
    this.groups = trackGroups(before, groupsOf(answer), inUse, this.#pointedAt?.key);
    this.choices.addNewResults(this.groups.clusters, keysOf(before.all));
    this.lists.keepLastItems(idleLists(this.root));
    this.#isBehind = false;
  }

  /**
   * @param {Partial<Filters>} changes
   * @returns {(row: Row) => boolean}
   */
  #passing(changes = {}) {
    const hidden = this.choices.hiddenRows();
    const passes = passing({ ...this.filters, ...changes }, this.answer?.language ?? "en");
    const matched = this.matching.ranking && keysOf(this.matching.ranking.matches);
    return (row) => !hidden.has(row.key) && passes(row) && (matched?.has(row.key) ?? true);
  }

  #render() {
    const { answer } = this;
    if (!answer || !this.groups) return;
    const groups = this.choices.appliedTo(this.groups);
    const listed = this.listed();
    const listedKeys = keysOf(listed);
    /** @param {Group[]} some */
    const shown = (some) => narrowed(some, ({ key }) => listedKeys.has(key));
    const [clusters, other, meanings] = [groups.clusters, [groups.other], groups.meanings].map(shown);
    const { ranking, failed, isStale } = this.matching;
    const awaitsMatches = wantedText(this.wish) && !ranking && !failed;
    // On the way back from "More like this" to the box's matches, the groups do not flash up.
    const isSteered = ranking || failed || this.wish.like || (this.#likeOrigin && awaitsMatches);
    const { sections, activeGroups } = isSteered
      ? steeredLayout(this, answer, listed)
      : groupedLayout(this, answer, listed, { clusters, other, meanings });
    render(this.root, ...topBar(this, answer, listed), ...sections, this.notice.element());
    // A restored list of matches can be scrolled only once it has come.
    if (ranking || !isStale) this.#scrolling.resume();
    if (!this.wish.like && !awaitsMatches) this.#returnFromLike();
    // An element that is removed under the pointer gets no `pointerleave`.
    if (!this.root.querySelector(":is(.group-row, .chip):hover")) this.#pointedAt = null;
    this.#paint = () => this.#paintPage(groups.clusters, activeGroups);
    this.#paint();
    this.#keep();
    // A chart that followed the box would jump with each keystroke.
    this.actions.drawn?.(isSteered ? groups.clusters : clusters);
  }

  #returnFromLike() {
    if (!this.#likeOrigin) return;
    this.root.scrollTop = this.#likeOrigin.scroll;
    openerOf(this.root, `like ${this.#likeOrigin.key}`)?.focus();
    this.#likeOrigin = null;
  }

  /**
   * @param {Group[]} clusters
   * @param {Group[]} activeGroups The groups that are open or ticked.
   */
  #paintPage(clusters, activeGroups) {
    if (!this.actions.paint || !this.#latest) return;
    const passes = this.#passing();
    const wanted = keysOf(activeGroups.flatMap(({ rows }) => rows));
    /** @param {Row} row */
    const isLit = (row) =>
      row.key === this.wish.like || (passes(row) && (activeGroups.length === 0 || wanted.has(row.key)));
    const paint = paintOf(rowsOf(this.#latest.results), clusters, isLit, this.#pointedAt?.rows ?? []);
    if (this.#paintChanges.hasChanged(paint)) this.actions.paint(paint);
  }

  #keep() {
    if (!this.actions.keep || !this.groups) return;
    /** @type {ViewState} */
    const place = {
      groups: snapshotOf(this.groups, this.open),
      open: [...this.open],
      choices: { ticked: this.choices.ticked, hidden: this.choices.hidden },
      filters: this.filters,
      wish: this.wish,
      openedUnmarked: [...this.#openedUnmarked],
      lengths: [...this.lists.lengths],
      scroll: this.#scrolling.top,
    };
    if (this.#placeChanges.hasChanged(place)) this.actions.keep(structuredClone(place));
  }
}

/** Keeps the view from sending its host the same value twice. */
class ChangeDetector {
  #json = "";

  /** @param {object} value */
  hasChanged(value) {
    const before = this.#json;
    this.#json = JSON.stringify(value);
    return this.#json !== before;
  }
}
