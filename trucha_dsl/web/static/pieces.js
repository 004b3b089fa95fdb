// The drawn board, and the pieces that move on it.

import { $, animate, svg } from "./dom.js";

const PAWN = "M-25 34Q-26 22-14 18Q-8 6-8-4A19 19 0 1 1 8-4Q8 6 14 18Q26 22 25 34Z";
let centres = {};
let colors = [];
let layer = null;
let pieces = [];
let marks = [];

export const colorOf = (seat) => colors[seat - 1];

export function drawBoard(board) {
  const drawing = new DOMParser().parseFromString(board.svg, "image/svg+xml").documentElement;
  ({ centres, colors } = board);
  layer = svg("g", { id: "pieces" });
  drawing.append(layer);
  $("board").replaceChildren(drawing);
  pieces = [];
}

function pawn(seat) {
  return svg(
    "g",
    { class: "pawn" },
    svg("ellipse", { cy: 35, rx: 29, ry: 7, opacity: 0.3 }),
    svg("path", { d: PAWN, fill: "none", stroke: "#25313a", "stroke-width": 10, "stroke-linejoin": "round" }),
    svg("path", { d: PAWN, fill: colorOf(seat), stroke: "#fff", "stroke-width": 5, "paint-order": "stroke" }),
    svg("text", { y: -13, fill: "#fff", "font-size": 23, "font-weight": "bold", "text-anchor": "middle" }, marks[seat - 1]),
  );
}

export const token = (seat) => svg("svg", { viewBox: "-34 -47 68 92", class: "token", "aria-hidden": true }, pawn(seat));

// Initials where they tell the players apart, else numbers.
export function seatPlayers(names) {
  const initials = names.map((name) => [...name][0]?.toUpperCase() ?? "");
  marks = new Set(initials).size === names.length ? initials : names.map((_, index) => String(index + 1));
  pieces = names.map((_, index) => ({ node: svg("g", { "data-seat": index + 1 }, pawn(index + 1)), square: null }));
  layer.replaceChildren(...pieces.map((piece) => piece.node));
}

const transform = ([x, y], scale) => `translate(${x}px, ${y}px) scale(${scale})`;

// Pieces on one square stand side by side, smaller as they grow in number.
function arrange() {
  for (const piece of pieces.filter((each) => each.square in centres)) {
    const together = pieces.filter((other) => other.square === piece.square);
    const [count, index] = [together.length, together.indexOf(piece)];
    const across = count <= 3 ? count : count <= 6 ? 3 : 4;
    const rows = Math.ceil(count / across);
    const scale = count === 1 ? 1 : Math.min(2 / across - 0.08 * (across === 2), 1.3 / rows);
    const [x, y] = centres[piece.square];
    piece.at = [x + ((index % across) - (across - 1) / 2) * 58 * scale, y + (Math.floor(index / across) - (rows - 1) / 2) * 80 * scale];
    piece.node.style.transform = transform(piece.at, scale);
    piece.node.dataset.square = piece.square;
  }
}

export function placePieces(state) {
  pieces.forEach((piece, index) => {
    piece.square = state.positions[index];
    piece.node.classList.toggle("next", state.turn === index + 1);
    piece.node.classList.toggle("retired", state.retired[index]);
  });
  arrange();
}

async function hop(piece, to, duration, height) {
  const from = piece.at;
  const top = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 - height];
  piece.at = to;
  piece.node.style.transform = transform(to, 1);
  const frames = [transform(from, 1), transform(top, 1.15 + height / 250), transform(to, 1)];
  await animate(piece.node, { transform: frames }, duration);
}

// Through these squares, one at a time. A long way takes no longer than a dozen steps.
export async function move(seat, squares, isJump) {
  const piece = pieces[seat - 1];
  const stride = Math.ceil(squares.length / 70);
  const shown = squares.filter((square, index) => (squares.length - 1 - index) % stride === 0 && square in centres);
  layer.append(piece.node);
  for (const square of shown) {
    await hop(piece, centres[square], isJump ? 750 : Math.min(210, 2300 / shown.length), isJump ? 110 : 20);
  }
  piece.square = squares.at(-1);
  arrange();
}

export async function flash(square) {
  const tile = document.querySelector(`.square-${square}`);
  if (tile) await animate(tile, { fill: [tile.getAttribute("fill"), "#ffffff", tile.getAttribute("fill")] }, 450);
}

// A short sign that floats up from a piece.
export async function bubble(seat, text) {
  const [x, y] = pieces[seat - 1].at;
  const sign = svg("text", { class: "bubble", x, y: Math.max(y - 48, 75) }, text);
  layer.append(sign);
  await animate(sign, { transform: ["translateY(10px)", "translateY(-30px)"], opacity: [1, 1, 1, 0] }, 900, "ease-out");
  sign.remove();
}
