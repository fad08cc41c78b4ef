/** Recognises an ad by its label, which sites must show by law, whatever their markup. */

import { HIDDEN, holds, isWithin, selectAll } from "./select.js";
import { textOf } from "./text.js";

// These labels mark an ad wherever they appear in the card.
const SPONSORED =
  "sponsored|promoted|gesponserte?s?|sponsorisée?|patrocinad[oa]|sponsorizzato|gesponsord|sponsorowane|sponsorlu|スポンサー";
const THING = "ad|link|results?|product|listing|post|content|anzeige|(by|von|par|por) .{1,40}";
const PAID = new RegExp(`^((${SPONSORED})( (${THING}))?|(ad|advertisement) (by|from) .{1,40})$`, "i");
// These are ambiguous: in a tag link or in the title, they may be the result's subject.
const ADVERTISING = new Set(
  `Ad|Ads|AD|Advertisement|ADVERTISEMENT|Anzeige|ANZEIGE|Werbung|Annonce|Anuncio|Anúncio|Annuncio|Advertentie|
  Reklama|Reklam|Промо|Реклама|Promo|广告|廣告|広告|광고`.split(/\|\s*/),
);
const HIGHLIGHT = "b, strong, em, mark, cite";
const REAL_LINK = "a[href]:not([href^='#'], [href^=javascript], [role=button])";

/** @typedef {import("./card.js").Card} Card */

/**
 * Some shops put a hidden ad label in every card, to mislead ad blockers. Hidden labels are then ignored.
 * @param {Card[]} cards
 * @param {string} query
 */
export function withoutAds(cards, query) {
  const labels = cards.map((card) => labelsIn(card, query.toLowerCase()));
  const isHidden = (/** @type {Element} */ label) => isWithin(label, `${HIDDEN}, [aria-hidden=true]`);
  const hasDecoys = cards.length > 2 && labels.every((own) => own.some(isHidden));
  return cards.filter(
    ({ link }, index) =>
      !link.matches("[rel~=sponsored]") && labels[index].every((label) => hasDecoys && isHidden(label)),
  );
}

/**
 * The card's ad labels. A label's word does not count where it is highlighted, in the query, or a tag link.
 * @param {Card} card
 * @param {string} query
 */
function labelsIn({ parts, link, title, snippet }, query) {
  return parts
    .flatMap((part) => selectAll(part, ":not(:has(* *)), :has(> svg)"))
    .filter((element) => {
      const text = (element.textContent ?? "").replace(/^[\s·•]+|[\s·•:ⓘ]+$/g, "");
      const isPaid = PAID.test(text);
      if (!(isPaid || ADVERTISING.has(text)) || element.contains(title) || text === textOf(title))
        return false;
      const isHighlighted = isWithin(element, HIGHLIGHT) || holds(element, HIGHLIGHT);
      const isSearchedFor = query.includes(text.slice(0, 5).toLowerCase());
      if (title.contains(element) || snippet?.contains(element)) {
        return (isPaid || text === "Ad") && !isHighlighted && !isSearchedFor && !isTag(element, link);
      }
      return (
        isPaid ||
        text === "Ad" ||
        !((isHighlighted && isSearchedFor) || isTag(element, link) || holds(element, "a"))
      );
    });
}

/**
 * @param {Element} label
 * @param {Element} link The card's title link.
 */
function isTag(label, link) {
  return isWithin(label, REAL_LINK) && !link.contains(label);
}
