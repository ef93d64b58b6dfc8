// Whatever appears under a finger ignores it for half a second, so that a double tap is one tap.

const SETTLING_MS = 500;

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

/**
 * Lets no pointer reach the controls inside this element for a moment. Keys still work.
 * @param {Element} node
 */
export function settle(node, milliseconds = SETTLING_MS) {
  clearTimeout(timers.get(node));
  node.classList.add("settling");
  const timer = setTimeout(() => node.classList.remove("settling"), milliseconds);
  timers.set(node, timer);
}

/** @param {Element} node */
export function isSettling(node) {
  return node.classList.contains("settling");
}
