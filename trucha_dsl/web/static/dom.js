// Small helpers for the page. Text only ever enters it as text nodes.

export const $ = (id) => document.getElementById(id);

const fill = (node, attributes, children) => {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
};
export const html = (name, attributes = {}, ...children) => fill(document.createElement(name), attributes, children);
export const svg = (name, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

let words = {};
export const say = (key, values = {}) => (words[key] ?? "").replace(/\{(\w+)\}/g, (_, name) => values[name]);

export function speak(language, entries) {
  words = entries;
  document.documentElement.lang = language;
  for (const node of document.querySelectorAll("[data-say]")) node.textContent = say(node.dataset.say);
  for (const node of document.querySelectorAll("[data-label]")) node.setAttribute("aria-label", say(node.dataset.label));
}

// Motion can be hurried by a player who does not want to watch it, and is left out for one who cannot.
export const motion = { hurried: false };
export const isStill = () => motion.hurried || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
export const sleep = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

export async function linger(milliseconds) {
  for (let left = milliseconds; left > 0 && !motion.hurried; left -= 50) await sleep(50);
}

export async function animate(node, frames, duration, easing = "ease-in-out") {
  if (!isStill()) await node.animate(frames, { duration, easing }).finished.catch(() => {});
}
