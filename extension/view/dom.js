/**
 * Describes elements with `h`, and brings the page into line with `render`. Elements that stay are
 * changed in place, so they keep their focus and selection. Strings only ever become text nodes.
 */

/** @typedef {{tag: string, props: Record<string, any>, children: Content[]}} Description */
/** @typedef {Description | string | number | false | null | undefined} Child */
/** @typedef {Child | Child[]} Content */

const SVG_TAGS = new Set(["svg", "path"]);
const FOCUSABLE = "button:enabled, a[href], input:enabled, select:enabled";
// Moving the focus into a search box would open a touch screen's keyboard.
const FOCUS_FALLBACK = `:is(${FOCUSABLE}):not([type=search])`;

/** @type {WeakMap<Node, {slot: string, props: Record<string, any>}>} */
const drawn = new WeakMap();

/**
 * `key` tells the items of a list apart, `on…` are handlers, and `style` is an object.
 * @param {string} tag
 * @param {Record<string, any>} props
 * @param {Content[]} children
 * @returns {Description}
 */
export function h(tag, props = {}, ...children) {
  return { tag, props, children };
}

/**
 * @param {Element} parent
 * @param {Content[]} children
 */
export function render(parent, ...children) {
  const focusPath = [...parent.querySelectorAll(":focus-within")].reverse();
  patchChildren(parent, children);
  if (focusPath.length === 0 || parent.matches(":focus-within")) return;
  // The focused element has moved or gone: the nearest control left takes over.
  const fallback = [...focusPath, parent]
    .filter((element) => element.isConnected)
    .map((element) => (element.matches(FOCUSABLE) ? element : element.querySelector(FOCUS_FALLBACK)))
    .find(Boolean);
  if (fallback instanceof HTMLElement) fallback.focus({ preventScroll: true });
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {Element} parent
 * @param {Content[]} children
 */
function patchChildren(parent, children) {
  /** @type {Map<string, Description | string>} */
  const wanted = new Map();
  children.forEach((content, place) => {
    [content].flat().forEach((child, position) => {
      if (typeof child === "string" || typeof child === "number")
        wanted.set(`${place} ${position}`, `${child}`);
      else if (child) wanted.set(`${place} ${child.tag} ${child.props.key ?? position}`, child);
    });
  });

  /** @type {Map<string, Node>} */
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const slot = drawn.get(node)?.slot;
    if (slot && wanted.has(slot)) kept.set(slot, node);
    else node.remove();
  }

  let next = parent.firstChild;
  for (const [slot, child] of wanted) {
    const node = kept.get(slot) ?? create(child);
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof child !== "string") patchElement(/** @type {HTMLElement} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
    drawn.set(node, { slot, props: typeof child === "string" ? {} : child.props });
  }
}

/** @param {Description | string} child */
function create(child) {
  if (typeof child === "string") return document.createTextNode(child);
  if (SVG_TAGS.has(child.tag)) return document.createElementNS("http://www.w3.org/2000/svg", child.tag);
  return document.createElement(child.tag);
}

/**
 * @param {HTMLElement} element
 * @param {Description} description
 */
function patchElement(element, { props, children }) {
  // Children first: a <select> takes a value only once it has that option.
  patchChildren(element, children);
  const before = drawn.get(element)?.props ?? {};
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (name === "key") continue;
    if (name.startsWith("on") || name === "checked" || name === "defaultValue")
      Reflect.set(element, name, value);
    else if (name === "value") {
      if (element.tagName === "OPTION" || Reflect.get(element, name) !== `${value}`)
        Reflect.set(element, name, value);
    } else if (name === "style") {
      for (const property in value) element.style.setProperty(property, value[property]);
    } else if (value !== before[name]) setAttribute(element, name, value);
  }
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {unknown} value
 */
function setAttribute(element, name, value) {
  if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
  else if (value === null || value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, `${value}`);
}
