// A screen is made afresh from the state, and then patched into the page, so that focus and typing go undisturbed.

import { h, svg } from "../../../web/static/view/dom.js";

/** @import { Properties } from "../../../web/static/view/dom.js" */

const HANDLERS = /** @type {const} */ (["onclick", "oninput", "onchange", "onkeydown", "onpaste", "onsubmit"]);
/** @type {WeakMap<Node, Node>} */
const held = new WeakMap();

/**
 * A place for a node that lives on from one screen to the next, such as the editor.
 * @param {Node} node @param {Properties} properties
 */
export function holding(node, properties = {}) {
  const holder = h("div", properties);
  held.set(holder, node);
  return holder;
}

/**
 * @param {Element} old @param {Element} wanted
 * @param {boolean} isSettled  Whether the state has caught up with the user. Until then, fields keep what is in them.
 */
export function patch(old, wanted, isSettled) {
  const valueWas = old.getAttribute("value");
  for (const name of old.getAttributeNames())
    if (!wanted.hasAttribute(name) && name !== "open" && name !== "style") old.removeAttribute(name);
  for (const { name, value } of wanted.attributes)
    if (old.getAttribute(name) !== value && name !== "open") old.setAttribute(name, value);
  if (old instanceof HTMLElement && wanted instanceof HTMLElement)
    for (const name of HANDLERS) Object.assign(old, { [name]: wanted[name] });

  const kept = held.get(wanted);
  if (!kept) patchChildren(old, [...wanted.childNodes], isSettled);
  else if (old.firstChild !== kept) old.replaceChildren(kept);

  if (old instanceof HTMLInputElement && /checkbox|radio/.test(old.type)) {
    if (isSettled) old.checked = wanted.hasAttribute("checked");
  } else if (wanted.matches("input[value], select[value], textarea[value]")) {
    const [field, value] = [/** @type {HTMLInputElement} */ (old), wanted.getAttribute("value") ?? ""];
    const isTypedIn = old === typedIn && old === document.activeElement;
    const isNew = old === wanted;
    const followsState = isNew || (!isTypedIn && (isSettled || value !== valueWas));
    if (followsState && field.value !== value) field.value = value;
  }
}

/** @type {EventTarget | null} */
let typedIn = null;
addEventListener("input", ({ target }) => (typedIn = target instanceof HTMLSelectElement ? null : target), {
  capture: true,
});

/** Lets the focused field show the board's value again, as it must after an undo. */
export const forgetTyping = () => (typedIn = null);

/** @param {Element} parent @param {ChildNode[]} wanted @param {boolean} isSettled */
function patchChildren(parent, wanted, isSettled) {
  const kindOf = (/** @type {Node} */ node) =>
    node instanceof Element ? `${node.nodeName}#${node.id}.${node.classList[0]}` : "";
  const spare = [...parent.childNodes];
  const nodes = wanted.map((node) => {
    const place = spare.findIndex((each) => kindOf(each) === kindOf(node));
    return place < 0 ? node : spare.splice(place, 1)[0];
  });
  for (const node of spare) node.remove();
  for (const [place, node] of nodes.entries()) {
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place] ?? null);
    const model = wanted[place];
    if (node instanceof Element && model instanceof Element) patch(node, model, isSettled);
    else if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
  }
}

const SIGNS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  undo: "M9 5 4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5M20 10H9a5 5 0 0 0 0 10h3",
  close: "M6 6l12 12M18 6 6 18",
  tick: "m5 13 5 5 9-11",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  text: "m8 7-5 5 5 5M16 7l5 5-5 5",
  play: "M7 4v16l13-8z",
  print: "M7 9V3h10v6M7 17H3V9h18v8h-4M7 14h10v7H7z",
  send: "M21 3 3 10l7 4 4 7zM21 3 10 14",
  link: "M10 14a4 4 0 0 0 6 0l4-4a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-4 4a4 4 0 0 0 6 6l1-1",
  download: "M12 4v11M7 11l5 5 5-5M4 20h16",
  folder: "M3 6h6l2 2h10v11H3z",
  photo: "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5M16 9h.01",
  blank: "M12 5v14M5 12h14",
  paste: "M9 3h6v4H9zM9 5H5v16h14V5h-4",
};

/** @typedef {keyof typeof SIGNS} Sign */

export const sign = (/** @type {Sign} */ name) =>
  svg("svg", { class: "sign", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: SIGNS[name] }));

/** @param {string} label @param {() => unknown} action @param {Properties & {sign?: Sign}} more */
export const button = (label, action, { sign: name, ...more } = {}) =>
  h(
    "button",
    { type: "button", onclick: more["aria-disabled"] ? null : () => action(), ...more },
    name && sign(name),
    label && h("span", {}, label),
  );

/**
 * One that shows only its sign.
 * @param {Sign} name @param {string} label @param {() => unknown} action @param {Properties} more
 */
export const signButton = (name, label, action, more = {}) =>
  button("", action, { sign: name, class: "quiet bare", "aria-label": label, title: label, ...more });

/** A drawing as a picture, in which nothing can run. @param {string} drawing */
export const addressOf = (drawing) => `data:image/svg+xml,${encodeURIComponent(drawing)}`;
