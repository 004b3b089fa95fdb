// Starts the page, and wires the buttons and keys that belong to no prompt.

import { otherGames } from "./game/saved.js";
import { ask } from "./game/service.js";
import { board, followFiles, game, openAddress, redo, speakIn, startAgain, undo } from "./game/session.js";
import { focusControls, pressMainButton, takeKey } from "./view/controls.js";
import { openRules, openSetup } from "./view/dialogs.js";
import { $, onClick } from "./view/dom.js";
import { closeEnding } from "./view/ending.js";
import { motion } from "./view/motion.js";
import { onPress } from "./view/presses.js";
import { takeSpotlightKey } from "./view/spotlight.js";

/** @type {Record<string, string>} */
const SHORTCUTS = { u: "undo", y: "redo", r: "open-rules", f: "full-screen" };

onClick($("undo"), undo);
onClick($("redo"), redo);
onClick($("restart"), () => startAgain({}));
onClick($("open-rules"), openRules);
onClick($("open-setup"), () =>
  openSetup(board, game, otherGames(board.name, game), async (chosen) => {
    await ask("game", { ...game, ...chosen, script: "" });
    startAgain(chosen);
  }),
);
onClick($("dice"), pressMainButton);
onPress($("play-again"), () => startAgain({}));
onPress($("close-ending"), closeEnding);
$("language").onchange = (event) => speakIn(/** @type {HTMLSelectElement} */ (event.target).value);

$("full-screen").hidden = !document.fullscreenEnabled;
onClick($("full-screen"), () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);

// After a click, Space and Enter play on instead of repeating the click. Keyboard users keep their place.
for (const button of $("tools").querySelectorAll("button")) {
  button.addEventListener("click", (event) => event.detail && button.blur(), { capture: true });
}
for (const dialog of document.querySelectorAll("dialog")) dialog.addEventListener("close", focusControls);

document.querySelector("main")?.addEventListener("pointerdown", () => (motion.hurried = true));
addEventListener("hashchange", openAddress);
addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest("select, dialog")) return;
  if (event.key.length === 1 || event.key === "Enter") motion.hurried = true;
  if (target.closest("input") || event.repeat || takeSpotlightKey(event)) return;
  const shortcut = SHORTCUTS[event.key.toLowerCase()];
  if (shortcut) {
    event.preventDefault();
    $(shortcut).click();
  } else if ($("spotlight").hidden && $("ending").hidden) takeKey(event);
});

openAddress().then(() => {
  // Safari before 15.4 lacks <dialog>, among other things.
  $("too-old").hidden = "HTMLDialogElement" in window;
  followFiles();
});
