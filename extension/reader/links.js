/** Where a link leads, found without requesting it. */

import { webAddress } from "../view/web-address.js";

const REDIRECT_PATH = /^\/(url|goto|link|l\/|ck\/a|scholar_url|redirect|out|away)$|\/RU=/;
const AD_HOST = /^yabs\.yandex\.|(^|\.)(googleadservices\.com|doubleclick\.net)$/;
const AD_PATH =
  /^\/(aclk|aclick|y\.js|baidu\.php)$|^\/(pagead|cbclk2?)\/|^\/(ads?|s?spa?|sponsored|paid)\/(click|track)\b/;
const SHOWN_HOST = /^(?:https?:\/\/)?((?:[\p{L}\d-]+\.)+\p{L}{2,})(?=$|[\s/›·:])/u;

/** @typedef {{url: string, link?: undefined} | {link: string, url?: undefined}} Destination */

/**
 * Reads the attribute, since in a fetched document the `href` property resolves against the wrong page.
 * @param {Element} link
 * @param {URL} page
 */
export function addressOf(link, page) {
  const href = link.getAttribute("href");
  return href?.startsWith("#") ? null : webAddress(href, page);
}

/**
 * @param {URL} address
 * @param {URL} page
 * @returns {Destination} `url`, unwrapped; or `link`, for a redirect that does not reveal its destination.
 */
export function destinationOf(address, page) {
  if (!isSameSite(address, page) || !REDIRECT_PATH.test(address.pathname)) return { url: address.href };
  const wrapped = wrappedAddress(address);
  return wrapped ? destinationOf(wrapped, page) : { link: address.href };
}

/**
 * Requesting such an address counts as a paid click.
 * @param {URL} address
 */
export function isAdAddress(address) {
  return AD_HOST.test(address.hostname) || AD_PATH.test(address.pathname);
}

/**
 * Whether two addresses differ at most in subdomain and country, as `www.google.de` and `maps.google.com` do.
 * @param {URL} one
 * @param {URL} other
 */
export function isSameSite(one, other) {
  return siteName(one) === siteName(other);
}

/**
 * @param {string} text Such as "https://example.org › guides".
 * @returns {string | undefined}
 */
export function shownHost(text) {
  return SHOWN_HOST.exec(text)?.[1].toLowerCase();
}

/**
 * Whether `text` is an address or a breadcrumb, not a sentence that begins with a name such as Node.js.
 * @param {string} text
 */
export function isShownAddress(text) {
  return text.includes("›") || (shownHost(text) !== undefined && !/^\S+\s+[^\s·>]/.test(text));
}

/** @param {URL} address */
function siteName({ hostname }) {
  return /([^.]+)(?:\.(?:com?|org|net|ac|gov|edu)\.[a-z]{2}|\.[a-z]+)$/.exec(hostname)?.[1] ?? hostname;
}

/** @param {URL} redirect */
function wrappedAddress(redirect) {
  const { pathname, searchParams } = redirect;
  const inPath = /\/RU=(.+?)(?:\/R[KS]\b|$)/.exec(pathname)?.[1];
  const values = ["url", "q", "uddg", "u", "to", "target"].map((name) => searchParams.get(name));
  if (inPath) values.push(new URLSearchParams(`RU=${inPath.replaceAll("+", "%2B")}`).get("RU"));
  for (const value of values) {
    // Bing's form: "a1", then the address in URL-safe base64. A path alone leads to Bing's own pages.
    const address = value?.startsWith("a1")
      ? webAddress(fromBase64(value.slice(2)), redirect)
      : webAddress(value);
    if (address) return address;
  }
  return null;
}

/** @param {string} data */
function fromBase64(data) {
  if (!/^[\w-]+={0,2}$/.test(data) || data.replace(/=+$/, "").length % 4 === 1) return null;
  const bytes = atob(data.replace(/=+$/, "").replaceAll("-", "+").replaceAll("_", "/"));
  const text = new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
  return /^(https?:|\/)/.test(text) ? text : null;
}
