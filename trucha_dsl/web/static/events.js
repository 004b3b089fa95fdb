// Showing the interpreter's events, one after another.

import { bubble, flash, move } from "./pieces.js";
import { say } from "./dom.js";
import { showCard } from "./overlays.js";
import { rollDice } from "./panel.js";

const stepsOf = ([first, last]) =>
  Array.from({ length: Math.abs(last - first) + 1 }, (_, step) => first + step * Math.sign(last - first));

export async function show(event, isComputer) {
  switch (event.type) {
    case "threw":
      return rollDice(event.dice);
    case "walked":
      return move(event.seat, event.legs.flatMap(stepsOf), false);
    case "jumped":
      return move(event.seat, [event.to], true);
    case "landed":
      return event.group && flash(event.square);
    case "drew":
      return showCard(event.deck, event.text);
    case "said":
      return showCard("", event.text);
    case "asked":
      return isComputer && showCard(say(event.deck ? (event.yes ? "right" : "wrong") : event.yes ? "yes" : "no"), event.text);
    case "counted":
      return event.change && bubble(event.seat, `${event.change > 0 ? "+" : "−"}${Math.abs(event.change)}`);
    case "skipped":
    case "held":
    case "missed":
      return bubble(event.seat, "z z z");
    case "freed":
      return bubble(event.seat, say("free"));
    case "again":
      return bubble(event.seat, say("again"));
    default:
      return null; // the narration tells the rest
  }
}
