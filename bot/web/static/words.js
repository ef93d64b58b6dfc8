// The page's words. They all come from the server, in the player's language.

/** @type {Record<string, string>} */
let words = JSON.parse(document.body.dataset.words ?? "{}");

/**
 * @param {string} key
 * @param {Record<string, string | number>} values For the text's named placeholders.
 */
export function word(key, values = {}) {
  return words[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * Replaces the table, and words the elements that name an entry of it.
 * @param {Record<string, string>} table
 */
export function setWords(table) {
  words = table;
  for (const node of document.querySelectorAll("[data-text]")) {
    node.textContent = word(node.getAttribute("data-text") ?? "");
  }
  for (const node of document.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", word(node.getAttribute("data-label") ?? ""));
  }
  for (const node of document.querySelectorAll("[data-placeholder]")) {
    node.setAttribute("placeholder", word(node.getAttribute("data-placeholder") ?? ""));
  }
}
