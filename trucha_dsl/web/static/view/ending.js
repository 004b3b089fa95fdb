// The end of a game: who won, the places, and the questions to go over again.

import { $, h, say } from "./dom.js";
import { isStill } from "./motion.js";
import { colorOf, token } from "./pieces.js";

/** @import { State } from "../game/types.js" */

export function closeEnding() {
  $("ending").hidden = true;
  $("open-setup").focus();
}

/** @param {State} state @param {boolean} isNews */
export function showEnding(state, isNews) {
  $("ending").hidden = !state.ending;
  if (!state.ending) return;
  const seats = state.players.map((_, index) => index + 1);
  const name = (/** @type {number} */ seat) => h("bdi", {}, state.players[seat - 1]);
  $("ending").dataset.status = state.status;
  $("ending-pieces").replaceChildren(...(state.winner ? [state.winner] : seats).map(token));
  $("ending-heading").textContent = say(state.status, { name: state.players[(state.winner ?? 0) - 1] });
  $("ending-text").textContent = state.ending;

  const placeOf = (/** @type {number} */ seat) => state.places[seat - 1] ?? 0;
  const placed = seats.filter(placeOf).sort((one, other) => placeOf(one) - placeOf(other));
  $("places").replaceChildren(
    ...placed.map((seat, index) => h("li", {}, h("b", {}, `${index + 1}`), token(seat), name(seat))),
  );
  $("places").hidden = placed.length < 2;
  $("ending-text").hidden = placed.length >= 2; // it would only list them again

  const lists = state.missed.map(({ seat, questions }) => {
    const items = questions.map(([text, answer]) => h("li", {}, text, " ", h("strong", {}, answer)));
    return h("section", {}, h("h4", {}, token(seat), name(seat)), h("ul", {}, ...items));
  });
  $("missed-lists").replaceChildren(...lists);
  $("missed").hidden = !lists.length;
  $("ending").classList.toggle("wide", lists.length > 0);

  if (!isNews) return;
  $("ending").focus(); // not a button, or one press too many of the throw key would wipe the ending away
  if (state.winner && !isStill()) confetti();
}

function confetti() {
  for (let count = 0; count < 90; count++) {
    const flake = h("i");
    flake.style.left = `${Math.random() * 100}%`;
    flake.style.background = count % 3 ? colorOf(1 + (count % 7)) : "#ffc933";
    $("confetti").append(flake);
    const fall = {
      top: ["-5%", "105%"],
      transform: ["none", `translateX(${Math.random() * 10 - 5}rem) rotate(900deg)`],
    };
    const timing = { duration: 2200 + Math.random() * 2000, delay: Math.random() * 1200, easing: "ease-in" };
    flake.animate(fall, timing).onfinish = () => flake.remove();
  }
}
