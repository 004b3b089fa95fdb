// Everything beside the board: dice, players, narration and figures.

import { $, animate, html, isStill, say, svg } from "./dom.js";
import { colorOf, token } from "./pieces.js";

const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
const LOG_LINES = 200;

function die(face) {
  const pip = (at) => svg("circle", { cx: 15 + (at % 3) * 15, cy: 15 + Math.floor(at / 3) * 15, r: 5.5 });
  const size = Math.min(34, 80 / String(face).length);
  const marks = PIPS[face]?.map(pip) ?? [svg("text", { x: 30, y: 30 + size / 3, "font-size": size }, String(face))];
  return svg("svg", { viewBox: "0 0 60 60" }, svg("rect", { x: 2, y: 2, width: 56, height: 56, rx: 12 }), ...marks);
}

export const showDice = (faces) => $("dice").replaceChildren(...faces.map(die));

export async function rollDice(faces) {
  showDice(faces);
  const tumble = { transform: ["translateY(-60%) rotate(-260deg) scale(.4)", "rotate(12deg) scale(1.15)", "none"] };
  await Promise.all([...$("dice").children].map((each) => animate(each, tumble, 480, "ease-out")));
}

export function showPlayers(state, computer) {
  const counters = Object.entries(state.counters).map(([name, value]) => [name.replaceAll("_", " "), value]);
  const chip = (text) => html("span", { class: "chip" }, text);
  const rows = state.players.map((name, index) => {
    const notes = [
      ...counters.filter(([, value]) => Array.isArray(value)).map(([counter, values]) => `${counter}: ${values[index]}`),
      computer.includes(index + 1) && say("computer"),
      state.skips[index] > 0 && say("owes", { n: state.skips[index] }),
      state.waiting[index] && say("waits"),
      state.retired[index] && say("retired"),
    ];
    const at = state.positions[index];
    const square = html("span", { class: "at" }, at ? say("on-square", { square: at }) : say("on-start"));
    const about = html("span", { class: "about" }, html("bdi", {}, name), " ", ...notes.filter(Boolean).map(chip));
    return html("li", { "aria-current": state.turn === index + 1 }, token(index + 1), about, square);
  });
  const shared = counters.filter(([, value]) => !Array.isArray(value)).map(([name, value]) => chip(`${name}: ${value}`));
  $("players").replaceChildren(...rows, ...(shared.length ? [html("li", {}, ...shared)] : []));
  $("players").classList.toggle("crowded", rows.length > 5);
}

export function showTurn(state, isComputer) {
  const seat = state.ending ? state.winner : state.turn;
  const text = state.ending ? say("over") : say(isComputer ? "computer-turn" : "turn", { name: state.players[seat - 1] });
  $("turn").replaceChildren(...(seat ? [token(seat)] : []), html("span", {}, text));
  document.body.style.setProperty("--seat", seat ? colorOf(seat) : "#4b5563");
}

// A line replaces any from its event on: a throw that stopped for a question is told again, whole.
export function tell(lines, isWhole) {
  const log = $("log");
  const from = isWhole ? 0 : lines[0]?.event;
  for (const line of [...log.children]) if (Number(line.dataset.event) >= from) line.remove();
  for (const { event, seat, text } of lines) {
    const line = html("p", { "data-event": event }, text);
    line.style.borderColor = colorOf(seat);
    log.append(line);
  }
  while (log.children.length > LOG_LINES) log.firstChild.remove();
  log.scrollTo({ top: log.scrollHeight, behavior: isStill() || isWhole ? "instant" : "smooth" });
}

export function showFigures(figures, names) {
  if (!figures) return $("figures-body").replaceChildren(html("p", {}, say("working")));
  const bars = figures.win.map(({ chance, text }, index) => {
    const bar = html("span", { class: "bar" });
    Object.assign(bar.style, { width: `${chance * 60}%`, background: colorOf(index + 1) });
    return html("p", { class: "chance" }, html("bdi", {}, names[index]), bar, text);
  });
  const sentences = html("p", {}, figures.sentences.join(" "));
  return $("figures-body").replaceChildren(...bars, sentences, html("small", {}, figures.method));
}
