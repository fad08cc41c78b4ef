/** For the general reader: the links that could be a result's title, and a signature to group them by. */

import { addressOf, destinationOf, isAdAddress, isSameSite, isShownAddress } from "./links.js";
import { isSearchAddress } from "./search.js";
import { ancestors, HIDDEN, isWithin, selectAll } from "./select.js";
import { textLength, textOf } from "./text.js";

/**
 * @typedef {object} Candidate
 * @property {Element} link
 * @property {Element} title
 * @property {string} target The address that it leads to.
 * @property {boolean} isHeading
 * @property {boolean} isExternal Whether it leads to another site.
 */

export const HEADING = "h1, h2, h3, h4, h5, [role=heading]";
export const NAMED_TITLE =
  ":is([class~=title], [class*=-title], [class*=_title], [class*=Title], [class*=headline])";
export const MARGINS = "nav, aside, footer, [role=navigation], [role=complementary], [role=banner]";
const COLLAPSED = `${HIDDEN}, [role=menu], [role=dialog], template`;
const AD_NAME =
  /(^|[\s_-])([aA]ds?|adv|[aA]dvert[a-z]*|[sS]ponsored|[pP]romoted)($|[\s_-]|[A-Z][a-z]{2})|[a-z]{3}Ads?($|\s)/;
const AD_ATTRIBUTES = /^(id|class|data-(type|layout|test-?id))$/;
const LONGEST_SITE_NAME = 30;
const MOST_CARD_PARTS = 8;
const PLAIN_DEPTH = 3;

/**
 * @param {import("../engines/index.js").Engine} engine
 * @param {Element} root
 * @param {URL} url
 * @returns {Candidate[]}
 */
export function candidatesIn(engine, root, url) {
  const isExcluded = exclusionTest(root.ownerDocument);
  return selectAll(root, "a[href]").flatMap((link) => {
    const address = addressOf(link, url);
    if (!address || isAdAddress(address) || isExcluded(link)) return [];
    if (isWithin(link, engine.markup.skip) || isWithin(link, engine.markup.ads)) return [];
    const destination = destinationOf(address, url);
    const target = new URL(destination.url ?? destination.link);
    if (isSearchAddress(engine, target, url)) return [];
    const heading = link.querySelector(HEADING) ?? link.querySelector(NAMED_TITLE) ?? headingBeside(link);
    const title = heading ?? titleLine(link);
    const text = textOf(title);
    if (!text || (!heading && isShownAddress(text) && !isWithin(link, HEADING))) return [];
    const isHeading = Boolean(heading) || isWithin(link, HEADING) || link.matches(NAMED_TITLE);
    return {
      link,
      title,
      target: target.href,
      isHeading,
      isExternal: !destination.url || !isSameSite(target, url),
    };
  });
}

/** @param {Candidate[]} candidates */
export function oncePerTarget(candidates) {
  return [...Map.groupBy(candidates, ({ target }) => target).values()].map(([first]) => first);
}

/**
 * A link with no text may be an image, or an overlay on its whole card. The card's heading is then the title.
 * @param {Element} link
 */
function headingBeside(link) {
  if (textOf(link)) return null;
  const card = ancestors(link)
    .slice(0, 2)
    .find((parent) => parent.childElementCount > 1);
  const headings = card && card.childElementCount <= MOST_CARD_PARTS ? selectAll(card, HEADING) : [];
  return headings.length === 1 && !headings[0].closest("a") && !headings[0].querySelector("a")
    ? headings[0]
    : null;
}

/**
 * A link may hold several lines. The title follows the site's name and address, or else comes first.
 * @param {Element} link
 */
function titleLine(link) {
  const lines = selectAll(link, ":is(div, p):not(:has(div, p))").filter((line) => textOf(line));
  if (lines.length < 2) return link;
  const address = lines.slice(0, 2).findIndex((line) => isShownAddress(textOf(line)));
  const nameOnly = address === 0 || textLength(textOf(lines[0])) <= LONGEST_SITE_NAME;
  return (nameOnly && lines[address + 1]) || lines[0];
}

/**
 * Tests whether an element is hidden, collapsed or in an ad's container. Memoised by ancestor, to stay linear.
 * @param {Document} document
 */
function exclusionTest(document) {
  const collapsed = new Set(
    selectAll(document, "[aria-expanded=false][aria-controls]").map((control) =>
      control.getAttribute("aria-controls"),
    ),
  );
  const linkCount = document.links.length;
  /** @type {Map<Element, boolean>} */
  const known = new Map();
  /** @type {(element: Element | null) => boolean} */
  const isExcluded = (element) => {
    if (!element || element === document.body) return false;
    let answer = known.get(element);
    if (answer === undefined) {
      const marked = element.matches(COLLAPSED) || collapsed.has(element.id) || isNamedAd(element);
      // A wrapper of most of the page may say "has-ads", or be hidden until a script shows it.
      answer =
        isExcluded(element.parentElement) ||
        (marked && element.querySelectorAll("a").length <= linkCount / 2);
      known.set(element, answer);
    }
    return answer;
  };
  return isExcluded;
}

/** @param {Element} element */
function isNamedAd(element) {
  return [...element.attributes].some(
    ({ name, value }) => AD_NAME.test(name) || (AD_ATTRIBUTES.test(name) && AD_NAME.test(value)),
  );
}

/**
 * A key made from the title's tags and classes, which the titles of one list share.
 * @param {Candidate} candidate
 */
export function markupSignature({ link, title }) {
  const heading = link.closest(HEADING);
  const marks = title !== link ? [title] : heading ? [heading, link] : [link.parentElement, link];
  const isPlain = !heading && !title.matches(HEADING) && !title.classList.length;
  // With no class to go by, the elements around the title have to tell lists apart.
  if (isPlain) marks.push(...ancestors(title).slice(0, PLAIN_DEPTH));
  return marks.map(elementSignature).join(" ");
}

/**
 * The tag and first class. Later classes, and a trailing number, tend to mark a state or a position.
 * @param {Element | null} element
 */
export function elementSignature(element) {
  return `${element?.localName}.${element?.classList[0]?.replace(/\d+$/, "") ?? ""}`;
}
