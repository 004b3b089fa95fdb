// The game on this page: what the players do, and following the board's files.

import { newSeed, readAddress, writeAddress } from "./address.js";
import { openSetup, writeRules } from "./dialogs.js";
import { $, html, isStill, motion, say, sleep, speak } from "./dom.js";
import { show } from "./events.js";
import { showEnding, showQuestion } from "./overlays.js";
import { showDice, showFigures, showPlayers, showTurn, tell } from "./panel.js";
import { drawBoard, placePieces, seatPlayers } from "./pieces.js";
import { ask, askPatiently, Refusal } from "./server.js";

let game = readAddress();
let board = null;
let state = null; // the server's last reply about the game
let lastFit = null; // the same, unless the game has since been cut short to fit the board
let isStuck = false; // the game does not fit the board, and waits for a decision
let isPaused = false; // the computer, after an undo
let hasRealDice = false;
let computerTimer = null;
let queue = Promise.resolve();
let waiting = 0;

const isComputer = () => game.computer.includes(state.turn);
const send = ({ lang, ...rest }, move = {}) => ask("game", { lang }, { ...rest, ...move });

// One thing at a time. Whatever is being shown hurries up for the next.
function next(task) {
  clearTimeout(computerTimer);
  motion.hurried = waiting++ > 0;
  document.body.dataset.busy = true;
  const run = async () => {
    motion.hurried = waiting > 1;
    await task();
  };
  queue = queue.then(run).catch(explain).finally(() => {
    if (--waiting) return;
    document.body.dataset.busy = false;
    if (state && !state.ending && isComputer() && !isStuck && !isPaused) {
      computerTimer = setTimeout(() => next(() => play("throw")), isStill() ? 400 : 700);
    }
  });
}

function notify(heading, text, goOn) {
  $("misfit").hidden = false;
  $("misfit-heading").textContent = say(heading);
  $("misfit-text").textContent = text;
  $("misfit-go").onclick = () => {
    $("misfit").hidden = true;
    if (goOn) next(goOn);
  };
}

// The address keeps the whole game until the players agree to cut it short: the file may yet be mended.
async function explain(error) {
  if (!(error instanceof Refusal)) return console.error(error);
  if (error.status === 422) return ($("mistyped").textContent = error.message);
  const { script, with: options } = error.reply;
  const fitting = options ? { with: options } : script !== undefined ? { script } : { players: ["", ""], script: "" };
  if (!board) await showBoard([]);
  isStuck = true;
  await send({ ...game, ...fitting }).then(showGame, () => {});
  return notify(options ? "misfit-option" : "misfit", error.message, () => open({ ...game, ...fitting }, true));
}

async function showBoard(options) {
  board = await ask("board", { with: options?.join(), lang: game.lang });
  speak(board.language, board.words);
  document.title = $("title").textContent = board.name;
  $("language").replaceChildren(...Object.entries(board.languages).map(([value, name]) => html("option", { value }, name)));
  $("language").value = board.language;
  $("typed").placeholder = board.dice.example;
  drawBoard(board);
  writeRules(board);
  showProblems(board.problems, "broken");
}

function showProblems(problems, heading) {
  $("problems").hidden = !problems.length;
  $("problems-heading").textContent = say(heading);
  $("problems-text").textContent = problems.join("\n\n");
}

function showGame(reply) {
  seatPlayers(reply.players);
  tell(reply.lines, true);
  showDice(reply.events.findLast((event) => event.type === "threw")?.dice ?? Array(board.dice.count).fill("?"));
  showState(reply, false);
}

function showState(reply, isNews) {
  state = reply;
  if (!isStuck) lastFit = reply;
  placePieces(state);
  showPlayers(state, game.computer);
  showTurn(state, isComputer());
  showEnding(state, isNews);
  showQuestion(state.need, (word) => act("throw", word));
  $("throw").ariaDisabled = Boolean(isStuck || state.ending || state.need?.choices.length);
  $("undo").ariaDisabled = isStuck || !state.script;
}

// Show a game from its script, on the board as it is now.
async function open(wanted, isNew = false) {
  game = wanted;
  await showBoard(game.with);
  game.with = board.with;
  const reply = await send(game);
  isStuck = isPaused = false;
  $("misfit").hidden = true;
  game.script = reply.script;
  writeAddress(game, isNew);
  showGame(reply);
  studyBoard();
}

async function studyBoard() {
  const [studied, { players }] = [board, state];
  const isWanted = () => board === studied;
  const query = { with: game.with.join(), players: players.length, lang: game.lang };
  showFigures(null);
  const figures = await askPatiently("figures", query, isWanted);
  if (figures) showFigures(figures, players);
  const found = studied.problems.length ? null : await askPatiently("mistakes", { lang: game.lang }, isWanted);
  if (found) showProblems(found.problems, "faulty");
}

async function play(action, word = "") {
  if (isStuck || (action === "throw" && state.ending)) return;
  const wasComputer = isComputer();
  const since = action === "throw" ? state.event_count : 0;
  const reply = await send(game, { action, word, since, real_dice: hasRealDice });
  $("mistyped").textContent = $("typed").value = "";
  $("misfit").hidden = true;
  game.script = reply.script;
  writeAddress(game);
  isPaused = action === "undo";
  if (action === "undo") return showGame(reply);
  if (reply.edition !== state.edition) return showGame(await send(game));
  showQuestion(null);
  for (const event of reply.events) await show(event, wasComputer);
  tell(reply.lines, false);
  showState(reply, true);
}

// A press while something is still being shown only hurries it, so that no turn is thrown by accident.
function act(action, word) {
  if (waiting && action === "throw") motion.hurried = true;
  else next(() => play(action, word));
}

function throwDice() {
  if (state?.need?.choices.length) return $("question").focus();
  hasRealDice = false;
  return act("throw");
}

const startAgain = (changes) => next(() => open({ ...game, ...changes, seed: newSeed(), script: "" }, true));

async function followFiles() {
  for (let stamp = board?.stamp; ; await sleep(300)) {
    const now = await ask("stamp", {}).catch(() => ({ stamp }));
    if (now.stamp === stamp) continue;
    stamp = now.stamp;
    next(async () => {
      const before = lastFit;
      await open(game);
      const differs = (field) => JSON.stringify(before[field]) !== JSON.stringify(state[field]);
      if (before?.script && ["positions", "turn", "status", "skips", "waiting"].some(differs)) notify("changed", "");
    });
  }
}

// After a click, Space and Enter throw again instead of repeating the click. Keyboard users keep their place.
for (const id of ["undo", "open-rules", "open-setup"]) {
  $(id).addEventListener("click", (event) => event.detail && $("throw").focus({ preventScroll: true }));
}
$("throw").onclick = throwDice;
$("undo").onclick = () => act("undo");
$("restart").onclick = $("play-again").onclick = () => {
  startAgain({});
  $("throw").focus();
};
$("close-ending").onclick = () => {
  showEnding(null);
  $("restart").focus();
};
$("card").onclick = () => (motion.hurried = true);
$("real").onsubmit = (event) => {
  event.preventDefault();
  const word = $("typed").value.trim();
  if (!word) return throwDice();
  hasRealDice = true;
  return next(() => play("throw", word));
};
$("open-rules").onclick = () => $("rules").showModal();
$("open-setup").onclick = () =>
  openSetup(board, game, async (chosen) => {
    await send({ ...game, ...chosen, script: "" });
    startAgain(chosen);
  });
$("language").onchange = (event) => {
  const lang = event.target.value;
  next(() => open({ ...game, lang }));
};
addEventListener("hashchange", () => next(() => open(readAddress())));
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("select, dialog")) return;
  const isOnControl = event.target.closest("button, input, summary, [tabindex='0']");
  const keys = { u: "undo", r: "open-rules", ...(isOnControl ? {} : { " ": "throw", enter: "throw" }) };
  if (!keys[event.key.toLowerCase()]) return;
  event.preventDefault();
  $(keys[event.key.toLowerCase()]).click();
});

$("figures").open = matchMedia("(min-height: 900px) and (min-aspect-ratio: 1)").matches;
next(() => open(game));
queue.then(followFiles);
