// The sheets that this browser keeps, so that typed labels outlast the tab and the server.

/**
 * What ui/views/labelling.py sends. The first cell of each row is its label. `shown` are the
 * columns on a card, and `toLabel` the rows that the visitor labels, in turn.
 * @typedef {object} Sheet
 * @property {string} id The same for every round on one file.
 * @property {string} name
 * @property {string} summary
 * @property {string[]} columns
 * @property {string[][]} rows
 * @property {number[]} shown
 * @property {number[]} prose
 * @property {number[]} toLabel
 * @property {Record<number, string>} pictures
 * @property {{value: string, text: string, key: string}[]} choices
 */

/** A label is kept apart from its sheet, so two tabs cannot write over each other's. @typedef {{id: string, row: string, label: string}} Typed */

const ROW = "cutline_row";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @param {(sheets: IDBObjectStore, labels: IDBObjectStore) => unknown} work */
async function within(work) {
  if (!database) {
    const opening = indexedDB.open("cutline-labels", 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("sheets", { keyPath: "id" });
      opening.result.createObjectStore("labels", { keyPath: ["id", "row"] });
    };
    database = done(opening);
  }
  const both = (await database).transaction(["sheets", "labels"], "readwrite");
  const result = work(both.objectStore("sheets"), both.objectStore("labels"));
  await new Promise((resolve, reject) => {
    both.oncomplete = resolve;
    both.onabort = () => reject(both.error);
  });
  return result;
}

/** @param {Sheet} sheet @param {number} at */
const rowOf = ({ columns, rows }, at) => rows[at][columns.indexOf(ROW)];

/** Every sheet, with the labels that were typed. @returns {Promise<Sheet[]>} */
export async function kept() {
  const found = await within((sheets, labels) =>
    Promise.all([done(sheets.getAll()), done(labels.getAll())]),
  );
  const [sheets, typed] = /** @type {[Sheet[], Typed[]]} */ (found);
  for (const sheet of sheets) {
    const own = new Map(typed.filter(({ id }) => id === sheet.id).map((t) => [t.row, t.label]));
    for (const [at, row] of sheet.rows.entries()) row[0] = own.get(rowOf(sheet, at)) ?? row[0];
  }
  return sheets;
}

/** Keeps a sheet, unless a later round of it is there. @param {Sheet} sheet */
export const keep = (sheet) =>
  within(async (sheets) => {
    /** @type {Sheet | undefined} */
    const old = await done(sheets.get(sheet.id));
    if (!old || old.rows.length < sheet.rows.length) sheets.put(sheet);
  });

/** @param {Sheet} sheet @param {number} at @param {string} label */
export function setLabel(sheet, at, label) {
  sheet.rows[at][0] = label;
  return within((_, labels) => labels.put({ id: sheet.id, row: rowOf(sheet, at), label }));
}

/** @param {Sheet} sheet */
export const forget = ({ id }) =>
  within((sheets, labels) => {
    sheets.delete(id);
    labels.delete(IDBKeyRange.bound([id], [id, []]));
  });
