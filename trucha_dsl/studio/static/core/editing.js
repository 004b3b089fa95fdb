// What a field or a click does: Python works out the new text, which the editor takes as one step to undo.

import { currentProject, replaceProject } from "../text/editor.js";
import { attempt, python } from "./python.js";
import { update } from "./state.js";

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** Of the fields that are being typed in, the values that Python has not been given yet. @type {Map<string, object>} */
const untold = new Map();

/**
 * Edits are made in order. Those of one `field` that follow closely are undone together.
 * @param {string} route @param {object} data @param {string} [field]
 * @returns {Promise<boolean | undefined>} True if it could be made.
 */
export function edit(route, data, field) {
  if (field) untold.set(field, data);
  const made = async () => {
    if (field && untold.get(field) !== data) return true; // more has been typed
    for (;;) {
      const project = currentProject();
      const edited = await python.ask(route, data, project);
      if (project !== currentProject()) continue; // the text was typed in meanwhile
      replaceProject(edited.text, edited.files, field);
      if (edited.told) update({ notice: { text: edited.told } });
      return true;
    }
  };
  const result = attempt(() => queue.then(made));
  queue = result;
  return result;
}

/** Resolves once every edit asked for so far has been made. */
export const edited = () => queue;
