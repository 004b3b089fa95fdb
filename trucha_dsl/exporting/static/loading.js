// What an exported game shows while Python starts, and if it cannot.

import { $, h } from "../../web/static/view/dom.js";

const still = $("still");
const root = document.documentElement;

/** Puts the game's page in place of the still one. @param {string} waitingText */
export function showPage(waitingText) {
  const sign = () =>
    h("div", { class: "loading", role: "status" }, h("span", { "data-say": "loading" }, waitingText), h("i"));
  $("rules").append($("licences"));
  $("controls").append(sign());
  $("setup-error").before(sign());
  $("setup-form").addEventListener("submit", () => root.classList.add("awaited"));
  still.remove();
  root.classList.add("live", "starting");
}

/** @param {number} fraction */
export function showProgress(fraction) {
  root.style.setProperty("--progress", String(fraction));
  if (fraction === 1) root.classList.remove("starting");
}

/** @param {unknown} error */
export function showFailure(error) {
  still.append($("licences"));
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  addEventListener("keydown", (event) => event.stopPropagation(), { capture: true });
  $("board").replaceChildren(); // the two drawings have the same ids
  document.body.prepend(still);
  root.className = "";
  $("preview").hidden = true;
  $("no-start").hidden = false;
  console.warn(error);
}
