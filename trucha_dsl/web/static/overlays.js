// What is laid over the board: a card, a question, the ending.

import { $, html, isStill, linger, say } from "./dom.js";
import { colorOf, token } from "./pieces.js";

export async function showCard(heading, text) {
  $("card-heading").textContent = heading.replaceAll("_", " ");
  $("card-text").textContent = text;
  $("card").hidden = false;
  await linger(Math.min(1500 + 45 * text.length, 7000));
  $("card").hidden = true;
}

let revealed = null; // the question whose answer has been shown

// No button here takes the focus or a second click, or someone hurrying the animation would answer by accident.
export function showQuestion(need, answer) {
  const hadFocus = $("question").contains(document.activeElement);
  $("question").hidden = !need;
  if (!need) {
    revealed = null;
    return hadFocus && $("throw").focus();
  }
  $("question-heading").textContent = need.heading;
  $("question-text").textContent = need.text;
  const buttons = need.choices.map(({ word, label, seat }) => {
    const button = html("button", { "data-word": word }, ...(seat ? [token(seat)] : []), label);
    button.onclick = (event) => event.detail <= 1 && answer(word);
    return button;
  });
  $("choices").replaceChildren(...buttons);
  const showAnswer = () => {
    const isSecret = Boolean(need.answer) && revealed !== need.text;
    $("answer").textContent = isSecret ? "" : (need.answer ?? "");
    $("reveal").hidden = !isSecret;
    $("choices").hidden = isSecret;
  };
  $("reveal").onclick = () => {
    revealed = need.text;
    showAnswer();
    $("answer").focus();
  };
  showAnswer();
  return $(buttons.length ? "question" : "typed").focus();
}

export function showEnding(state, isNews) {
  $("ending").hidden = !state?.ending;
  if (!state?.ending) return;
  const seats = state.winner ? [state.winner] : state.players.map((_, index) => index + 1);
  $("ending-pieces").replaceChildren(...seats.map(token));
  $("ending").dataset.status = state.status;
  $("ending-heading").textContent = say(state.status, { name: state.players[state.winner - 1] });
  $("ending-text").textContent = state.ending;
  if (!isNews) return;
  $("ending").focus(); // not a button, or one press too many of the throw key would wipe the ending away
  if (state.winner && !isStill()) confetti();
}

function confetti() {
  for (let count = 0; count < 90; count++) {
    const flake = html("i");
    Object.assign(flake.style, { left: `${Math.random() * 100}%`, background: count % 3 ? colorOf(1 + (count % 7)) : "#ffc933" });
    $("confetti").append(flake);
    const fall = { top: ["-5%", "105%"], transform: ["none", `translateX(${Math.random() * 10 - 5}rem) rotate(900deg)`] };
    const timing = { duration: 2200 + Math.random() * 2000, delay: Math.random() * 1200, easing: "ease-in" };
    flake.animate(fall, timing).onfinish = () => flake.remove();
  }
}
