// The rules, and setting up a game.

import { $, html, say } from "./dom.js";
import { colorOf } from "./pieces.js";

for (const button of document.querySelectorAll("[data-close]")) button.onclick = () => button.closest("dialog").close();

export function writeRules(board) {
  const item = ([term, text]) => html("li", {}, ...(term ? [html("strong", {}, `${term}: `)] : []), text);
  const sections = board.rules.flatMap(({ heading, items }) => [html("h3", {}, heading), html("ul", {}, ...items.map(item))]);
  $("rules-body").replaceChildren(html("p", {}, board.description), ...sections);
}

const readSeats = () =>
  [...$("seats").children].map((row) => ({
    name: row.querySelector("[type=text]").value.trim(),
    isComputer: row.querySelector("[type=checkbox]").checked,
  }));

function writeSeats(seats, most) {
  const rows = seats.map(({ name, isComputer }, index) => {
    const seat = say("player", { seat: index + 1 });
    const field = html("input", { type: "text", maxlength: 40, placeholder: seat, "aria-label": seat, value: name });
    const box = Object.assign(html("input", { type: "checkbox" }), { checked: isComputer });
    const remove = html("button", { type: "button", "aria-label": say("remove", { name: seat }) }, "×");
    field.style.borderLeftColor = colorOf(index + 1);
    remove.disabled = seats.length === 1;
    remove.onclick = () => {
      writeSeats(readSeats().filter((_, other) => other !== index), most);
      $("add-seat").focus();
    };
    return html("li", {}, field, html("label", {}, box, " ", say("computer")), remove);
  });
  $("seats").replaceChildren(...rows);
  $("add-seat").disabled = seats.length >= most;
}

// `start` is given the chosen players and options, and throws if the server refuses them.
export function openSetup(board, game, start) {
  const most = board.colors.length;
  writeSeats(game.players.map((name, index) => ({ name, isComputer: game.computer.includes(index + 1) })), most);
  $("add-seat").onclick = () => {
    writeSeats([...readSeats(), { name: "", isComputer: false }], most);
    $("seats").lastChild.firstChild.focus();
  };
  const options = board.options.map(([name, description]) => {
    const box = Object.assign(html("input", { type: "checkbox", value: name }), { checked: game.with.includes(name) });
    return html("label", {}, box, html("span", {}, description || name, " ", html("small", {}, description && name)));
  });
  $("options").replaceChildren(...options);
  $("options-box").hidden = !options.length;
  $("setup-error").textContent = "";
  $("setup-form").onsubmit = async (event) => {
    event.preventDefault();
    const seats = readSeats();
    try {
      await start({
        players: seats.map((seat) => seat.name),
        computer: seats.flatMap((seat, index) => (seat.isComputer ? [index + 1] : [])),
        with: [...$("options").querySelectorAll(":checked")].map((box) => box.value),
      });
      $("setup").close();
      $("throw").focus();
    } catch (error) {
      $("setup-error").textContent = error.message;
    }
  };
  $("setup").showModal();
}
