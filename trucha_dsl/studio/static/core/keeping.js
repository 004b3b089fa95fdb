// Saving the open board as it is typed. If another tab has changed it meanwhile, this one goes on with a copy.

import { say } from "../../../web/static/view/dom.js";
import { state, update } from "./state.js";
import { Conflict, FORMAT, writeBoard, writeLook } from "./storage.js";

/** @import { Picture, Project, Saved } from "./types.js" */

const LARGEST_THUMBNAIL = 1_500_000;

export class Keeper {
  /** @param {Project} project @param {Saved} [saved]  As it is stored; without it the board is new. */
  constructor(project, saved) {
    this.record = saved ?? {
      format: FORMAT,
      id: newId(),
      revision: 0,
      name: "",
      time: 0,
      main: "",
      text: "",
      picture: "",
    };
    /** @type {Project | undefined} */
    this.stored = saved && project;
    this.latest = project;
    this.queue = Promise.resolve();
  }

  get isSafe() {
    return this.stored === this.latest;
  }

  /** @param {Project} project */
  keep(project) {
    this.latest = project;
    if (state.saving === "saved" && !this.isSafe) update({ saving: "saving" });
    this.queue = this.queue.then(() => this.write());
  }

  /** @param {Picture} picture */
  keepLook({ name, svg }) {
    const look = { name, picture: svg.length < LARGEST_THUMBNAIL ? svg : "" };
    Object.assign(this.record, look);
    this.queue = this.queue.then(() => writeLook(this.record.id, look)).catch(() => {});
  }

  /** @returns {Promise<void>} */
  async write() {
    if (this.isSafe) return;
    const project = this.latest;
    const changes = { main: project.main, text: project.text, time: Date.now(), revision: this.record.revision + 1 };
    try {
      await writeBoard(
        { ...this.record, ...changes },
        project.files === this.stored?.files ? undefined : project.files,
      );
      Object.assign(this.record, changes);
      this.stored = project;
      update({ saving: this.isSafe ? "saved" : "saving" });
    } catch (error) {
      if (!(error instanceof Conflict)) {
        return update({
          saving: error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "refused",
        });
      }
      Object.assign(this.record, { id: newId(), revision: 0 });
      this.stored = undefined;
      update({ notice: { text: say("kept-as-copy") } });
      return this.write();
    }
  }
}

const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
