// Builds elements. Strings always become text nodes, so a name can never be read as markup.

const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} name */
export function icon(name) {
  return shape("svg", { "aria-hidden": "true" }, shape("use", { href: `#icon-${name}` }));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Gives an element these children. It keeps any that it has already, so that they are not laid out again.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function updateChildren(parent, children) {
  if (parent.childElementCount !== children.length) {
    parent.replaceChildren(...children);
    return;
  }
  for (const [index, child] of children.entries()) {
    if (!child.isEqualNode(parent.children[index])) {
      parent.children[index].replaceWith(child);
    }
  }
}

export function prefersStillness() {
  return REDUCED_MOTION.matches;
}

/**
 * @template {Element} Made
 * @param {Made} made
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function filled(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, String(value));
  }
  made.append(...children);
  return made;
}
