// Describes elements, and patches the page to match. Elements are kept between renders, so focus and typing survive.
// Strings only ever become text nodes.

/**
 * Attributes, and: `key` (identity in a list), `onEVENT`, `onmount`, `vars` (CSS variables), and the properties below.
 * @typedef {Record<string, any>} Props
 * @typedef {{node: Element | Text, view: Tag | string}} Drawn
 * @typedef {(handler: (event: Event) => unknown, event: Event) => void} Dispatch
 */
const PROPERTIES = new Set(["value", "checked", "model"]);
const SVG = "http://www.w3.org/2000/svg";

export class Tag {
  /** @param {string} name @param {Props} props @param {View[]} children */
  constructor(name, props, children) {
    this.name = name;
    this.props = props;
    this.children = children;
  }
}

/** `h("a.button", {href}, "Play")`; the props are optional. @param {string} selector @param {(Props | View)[]} rest */
export function h(selector, ...rest) {
  const [name, ...classes] = selector.split(".");
  const props = { .../** @type {Props} */ (rest[0]?.constructor === Object ? rest.shift() : {}) };
  props.class = [...classes, props.class].filter(Boolean).join(" ") || null;
  return new Tag(name, props, /** @type {View[]} */ (rest));
}

/** @type {WeakMap<Element, Map<string, Drawn>>} */
const drawnIn = new WeakMap();
/** @type {WeakMap<Element, Props>} */
const propsOf = new WeakMap();

/** @param {Element} parent @param {View} view @param {Dispatch} dispatch runs event handlers */
export function patch(parent, view, dispatch) {
  const before = drawnIn.get(parent) ?? new Map();
  /** @type {Map<string, Drawn>} */
  const after = new Map();
  for (const [key, child] of keyed(view, "")) {
    after.set(key, { node: before.get(key)?.node ?? create(parent, child), view: child });
  }
  for (const [key, { node }] of before) if (!after.has(key)) node.remove();
  drawnIn.set(parent, after);

  let next = parent.firstChild;
  for (const { node, view: child } of after.values()) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof child === "string") {
      if (node.textContent !== child) node.textContent = child;
    } else if (node instanceof Element) {
      patch(node, child.children, dispatch);
      setProps(/** @type {HTMLElement} */ (node), child.props, dispatch);
    }
  }
}

/** @param {View} view @param {string} place @returns {[string, Tag | string][]} */
function keyed(view, place) {
  if (Array.isArray(view)) {
    return view.flatMap((child, index) =>
      keyed(child, `${place}/${(child instanceof Tag && child.props.key) || index}`),
    );
  }
  if (view instanceof Tag) return [[`${place} ${view.name}`, view]];
  return view || view === 0 ? [[place, String(view)]] : [];
}

/** @param {Element} parent @param {Tag | string} view */
function create(parent, view) {
  if (typeof view === "string") return new Text();
  const isSvg = view.name === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, view.name) : document.createElement(view.name);
}

/** Touches only what differs from the last render, so what the user has typed stays.
 * @param {HTMLElement} element @param {Props} props @param {Dispatch} dispatch */
function setProps(element, props, dispatch) {
  const old = propsOf.get(element);
  propsOf.set(element, props);
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    if (name === "key" || value === old?.[name]) continue;
    if (name === "onmount") {
      if (!old) queueMicrotask(() => value(element));
    } else if (name.startsWith("on")) {
      Reflect.set(element, name, value ? (/** @type {Event} */ event) => dispatch(value, event) : null);
    } else if (name === "vars") {
      for (const variable in value) element.style.setProperty(`--${variable}`, value[variable]);
    } else if (PROPERTIES.has(name)) {
      Reflect.set(element, name, value ?? "");
    } else if (name.startsWith("aria-") ? value == null : value == null || value === false) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, value);
    }
  }
}
