// "My boards", in the browser's database. A record states its format, and counts its revisions.

/** @import { Files, Saved } from "./types.js" */

export const FORMAT = 1;

/** The stored board is no longer the one that this tab started from. */
export class Conflict extends Error {}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {IDBDatabase | undefined} */
let database;

/** Resolves once it is all on the disk. @template T
 * @param {IDBTransactionMode} mode @param {(boards: IDBObjectStore, files: IDBObjectStore) => Promise<T>} work */
async function transact(mode, work) {
  if (!database) {
    const opening = indexedDB.open("trucha-dsl.studio");
    opening.onupgradeneeded = () => {
      for (const name of ["boards", "files"]) opening.result.createObjectStore(name);
    };
    database = await resultOf(opening);
    database.onclose = database.onversionchange = () => {
      database?.close();
      database = undefined;
    };
  }
  const transaction = database.transaction(["boards", "files"], mode);
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [result] = await Promise.all([work(transaction.objectStore("boards"), transaction.objectStore("files")), done]);
  return result;
}

/** The newest first. @returns {Promise<Saved[]>} */
export const listBoards = () =>
  transact("readonly", async (boards) => (await resultOf(boards.getAll())).sort((one, other) => other.time - one.time));

/** @param {string} id @returns {Promise<{saved: Saved | undefined, files: Files}>} */
export const readBoard = (id) =>
  transact("readonly", async (boards, files) => ({
    saved: await resultOf(boards.get(id)),
    files: (await resultOf(files.get(id))) ?? {},
  }));

/**
 * Only over the revision before its own. Without `attached`, its files stay.
 * @param {Saved} saved @param {Files} [attached]
 */
export const writeBoard = (saved, attached) =>
  transact("readwrite", async (boards, files) => {
    const stored = await resultOf(boards.get(saved.id));
    if ((stored?.revision ?? 0) !== saved.revision - 1) throw new Conflict();
    if (attached) files.put(attached, saved.id);
    boards.put(saved, saved.id);
  });

/**
 * A deleted board, with the revision that it had: counting afresh would let a stale tab write over it.
 * @param {Saved} saved @param {Files} attached
 */
export const restoreBoard = (saved, attached) =>
  transact("readwrite", async (boards, files) => {
    files.add(attached, saved.id);
    boards.add(saved, saved.id);
  });

/**
 * How a board looks in the list. That is no new revision.
 * @param {string} id @param {{name: string, picture: string}} look
 */
export const writeLook = (id, look) =>
  transact("readwrite", async (boards) => {
    const stored = await resultOf(boards.get(id));
    if (stored?.format === FORMAT) boards.put({ ...stored, ...look }, id);
  });

/** @param {string} id */
export const deleteBoard = (id) => transact("readwrite", async (...stores) => stores.map((store) => store.delete(id)));
