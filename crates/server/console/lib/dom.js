// The only way that the console makes elements. A string always becomes a text node, never markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | readonly (Leaf | readonly (Leaf | readonly Leaf[])[])[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} [attributes] A string is the class. `onclick` and its like take listeners.
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces an element's children.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const leaves = /** @type {Leaf[]} */ (children.flat(3));
  const fragment = document.createDocumentFragment();
  for (const leaf of leaves) {
    if (leaf || leaf === 0) fragment.append(leaf instanceof Node ? leaf : String(leaf));
  }
  parent.replaceChildren(fragment);
  return parent;
}

/**
 * Sets styles through the CSSOM, since the content policy forbids the `style` attribute.
 * @template {HTMLElement | SVGElement} Styled
 * @param {Styled} element
 * @param {Record<string, string>} properties
 */
export function styled(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(name, value);
  return element;
}

let lastId = 0;

/** An id by which one element can label or describe another. */
export const freshId = () => `e${++lastId}`;

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes | string} attributes
 * @param {Child[]} children
 */
function dress(element, attributes, children) {
  const all = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(all)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value === null || value === undefined) continue;
    else if (typeof value !== "boolean" || name.startsWith("aria-"))
      element.setAttribute(name, String(value));
    else element.toggleAttribute(name, value);
  }
  return fill(element, ...children);
}
