// Small helpers for the page. Text only ever enters it as text nodes.

/** @typedef {Record<string, string | number | boolean>} Attributes */

export const $ = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @template {Element} T @param {T} node @param {Attributes} attributes @param {(Node | string)[]} children */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} name @param {Attributes} attributes @param {(Node | string)[]} children
 */
export const html = (name, attributes = {}, ...children) => fill(document.createElement(name), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} name @param {Attributes} attributes @param {(Node | string)[]} children
 */
export const svg = (name, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

/** Unlike `disabled`, this lets a control keep the focus. @param {Element} node @param {boolean} isDisabled */
export const disable = (node, isDisabled) => node.setAttribute("aria-disabled", String(isDisabled));

/** @param {HTMLElement} node @param {() => unknown} action */
export function onClick(node, action) {
  node.onclick = () => {
    if (node.getAttribute("aria-disabled") !== "true") action();
  };
}

/** @type {Record<string, string>} */
let words = {};

/** An entry under [page] in the catalogues. @param {string} key @param {Record<string, unknown>} values */
export const say = (key, values = {}) => (words[key] ?? "").replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** @param {string} language @param {Record<string, string>} entries */
export function speak(language, entries) {
  words = entries;
  document.documentElement.lang = language;
  for (const node of document.querySelectorAll("[data-say]"))
    node.textContent = say(node.getAttribute("data-say") ?? "");
  for (const node of document.querySelectorAll("[data-label]")) {
    const label = say(node.getAttribute("data-label") ?? "");
    node.setAttribute("aria-label", label);
    if (node.matches("button, select, input")) node.setAttribute("title", label);
  }
}
