// Opening and closing boards. The address says which is open, so a reload comes back to it.

import { say } from "../../../web/static/view/dom.js";
import { currentProject, loadProject, onProjectChange } from "../text/editor.js";
import { edited } from "./editing.js";
import { Keeper } from "./keeping.js";
import { onPicture, refresh } from "./live.js";
import { attempt, python, Refusal } from "./python.js";
import { fresh, state, update } from "./state.js";
import { deleteBoard, FORMAT, listBoards, readBoard, writeBoard } from "./storage.js";

/** @import { Step } from "./state.js" */
/** @import { Project, Saved } from "./types.js" */

/** @type {Step[]} */
export const STEPS = ["questions", "board", "squares", "play", "send"];

/** @type {Keeper | undefined} */
let keeper;
let isBeginning = false; // a second click must not make a second board

onProjectChange(() => {
  keeper?.keep(currentProject());
  update({ link: null });
  refresh();
});
onPicture((picture) => keeper?.keepLook(picture));

export const isSafe = () => (keeper?.isSafe ?? true) && !state.waiting;

export const addressOfState = () =>
  state.screen === "workshop" && keeper ? `#board=${keeper.record.id}&step=${state.step}` : "#";

/** @param {Project} project @param {Step} step @param {Saved} [saved] */
function open(project, step, saved) {
  loadProject(project);
  keeper = new Keeper(currentProject(), saved);
  update({
    ...fresh(),
    screen: "workshop",
    step,
    lastPicture: saved?.picture ?? "",
    saving: "saved",
    notice: null,
    dialog: null,
  });
  keeper.keep(currentProject());
  refresh();
}

/** A board that could not be stored is left only if the user agrees. */
async function mayLeave() {
  await edited();
  await keeper?.queue;
  return !keeper || keeper.isSafe || confirm(say("leave-unsaved"));
}

/**
 * A new board, which never takes the place of another.
 * @param {string} route @param {object} data @param {Step} step
 */
export async function begin(route, data, step) {
  if (isBeginning) return false;
  isBeginning = true;
  const project = (await mayLeave()) && (await attempt(() => python.ask(route, data)));
  isBeginning = false;
  if (!project) return false;
  history.pushState(null, "", "#");
  open(project, step);
  return true;
}

/** @param {string} id @param {Step} step */
async function openSaved(id, step) {
  const { saved, files } = await readBoard(id).catch(() => ({ saved: undefined, files: {} }));
  if (!saved) throw new Refusal(say("not-here"));
  if (saved.format !== FORMAT) throw new Refusal(say("newer-format"));
  open({ main: saved.main, text: saved.text, files }, step, saved);
  return true;
}

/** The same link opened twice gives one board, for as long as that is unchanged. @param {string} link */
async function receive(link) {
  /** @type {Project} */
  const project = await python.ask("receive", { link });
  const same = state.library.find(
    ({ format, text, main }) => format === FORMAT && text === project.text && main === project.main,
  );
  const stored = same && (await readBoard(same.id));
  open(project, "play", JSON.stringify(stored?.files) === JSON.stringify(project.files) ? stored?.saved : undefined);
  update({ notice: { text: say("received") } });
  return true;
}

export async function followAddress() {
  update({ isFollowingAddress: true });
  await openAddress();
  update({ isFollowingAddress: false });
}

async function openAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const [id, link] = [given.get("board"), given.get("shared")];
  const step = [...STEPS, /** @type {Step} */ ("text")].find((each) => each === given.get("step")) ?? "board";
  if (id && id === keeper?.record.id) return update({ step });
  if (!(await mayLeave())) return;
  keeper = undefined;
  await listLibrary();
  const opened = (link && (await attempt(() => receive(link)))) || (id && (await attempt(() => openSaved(id, step))));
  if (!opened) update({ screen: "home", dialog: null });
}

async function listLibrary() {
  await listBoards().then(
    (library) => update({ library, saving: "saved" }),
    () => update({ saving: "refused" }),
  );
}

/** On coming back to this tab: take in what was done in another. */
export async function catchUp() {
  if (!keeper) return listLibrary();
  const { record } = keeper;
  const { saved, files } = await readBoard(record.id).catch(() => ({ saved: undefined, files: {} }));
  if (saved?.format === FORMAT && keeper?.record === record && saved.revision > record.revision && isSafe()) {
    open({ main: saved.main, text: saved.text, files }, state.step, saved);
  }
}

/** @param {Saved} board */
export async function discard({ id, name }) {
  const { saved, files } = await readBoard(id);
  await deleteBoard(id);
  await listLibrary();
  const bringBack = async () => {
    if (saved) await writeBoard({ ...saved, revision: 1 }, files);
    update({ notice: null });
    await listLibrary();
  };
  update({ notice: { text: say("deleted", { name }), action: { label: say("undo"), run: () => attempt(bringBack) } } });
}
