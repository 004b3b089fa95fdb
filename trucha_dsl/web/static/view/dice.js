// Dice, drawn and thrown.

import { $, svg } from "./dom.js";
import { animate } from "./motion.js";

/** Places on a grid of three by three. @type {Record<string, number[]>} */
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

const pip = (/** @type {number} */ at) =>
  svg("circle", { cx: 16 + (at % 3) * 14, cy: 16 + Math.floor(at / 3) * 14, r: 5.2 });

/** @param {number | string} face */
export function die(face) {
  const size = Math.min(34, 80 / String(face).length);
  const marks = PIPS[face]?.map(pip) ?? [svg("text", { x: 30, y: 30 + size / 3, "font-size": size }, String(face))];
  const side = svg("rect", { x: 2, y: 2, width: 56, height: 56, rx: 12 });
  return svg("svg", { viewBox: "0 0 60 60", class: "die", "aria-hidden": true }, side, ...marks);
}

/** @param {(number | string)[]} faces */
export function showDice(faces) {
  $("dice").replaceChildren(...faces.map(die));
  $("dice").classList.toggle("many", faces.length > 2);
}

/** @param {number[]} faces */
export async function rollDice(faces) {
  showDice(faces);
  const tumble = { transform: ["translateY(-30%) rotate(-260deg) scale(.4)", "rotate(12deg) scale(1.1)", "none"] };
  await Promise.all([...$("dice").children].map((each) => animate(each, tumble, 480, "ease-out")));
}
