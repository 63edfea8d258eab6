// Sends sheets to the server, a page at a time, to have their panels found.

import { messageOf, notify } from "../dom.js";
import { decodeURL, shrunk } from "../files/pictures.js";
import { showScreen } from "../screens.js";
import { post, Unavailable } from "../server.js";
import { newKey } from "../storage.js";
import { addPage, pagesKept } from "./pages.js";

// A photograph with a longer side than this, in pixels, is scaled down first. That of 12 megapixels is not.
const maxSide = 4100;

/**
 * Returns a file that is small enough to send. What the browser cannot decode is left to the server.
 * @param {Source} source
 */
async function sendable({ path, file }) {
  const bitmap = await createImageBitmap(file).catch(() => undefined);
  return bitmap && Math.max(bitmap.width, bitmap.height) > maxSide ? decodeURL(shrunk(bitmap, maxSide, file.type), path).file : file;
}

/**
 * @param {SheetFile} sheet
 * @param {Blob} file
 * @param {number} index
 */
async function findOn({ path, choices }, file, index) {
  for await (const { page } of post("sheet", { name: path, page: String(index), ...(choices && { question: "" }) }, file)) {
    if (page) return page;
  }
  throw new Error(`${path}: the server sent no page`);
}

/**
 * Opens each page of a file, and tells of those that cannot be read.
 * @param {SheetFile} sheet
 * @param {(page: SheetPage) => void} add
 * @param {string[]} faults
 */
async function openSheet(sheet, add, faults) {
  const [file, key] = [await sendable(sheet), [...sheet.key ?? []]];
  /** @param {Omit<Panel, "id">} panel */
  const identified = (panel) => ({ ...panel, id: newKey() });
  for (let index = 0, count = 1; index < Math.min(count, pagesKept); index++) {
    notify(`Reading ${sheet.path}${index ? `, page ${index + 1} of ${count}` : ""}…`, false);
    try {
      const { count: pages, ...found } = await findOn(sheet, file, index);
      count = pages;
      const puzzles = found.puzzles.map((puzzle) => ({ ...puzzle, id: newKey(), key: key.shift() ?? undefined, panels: puzzle.panels.map(identified) }));
      const name = count > 1 ? `${sheet.path}, page ${index + 1}` : sheet.path;
      add({ ...found, id: newKey(), name, puzzles, strays: found.strays.map(identified), choices: sheet.choices });
      if (!index && count > pagesKept) faults.push(`${sheet.path}: only the first ${pagesKept} of its ${count} pages are open (use likewise solve).`);
    } catch (error) {
      faults.push(index ? `Page ${index + 1} of ${messageOf(error)}` : messageOf(error));
      if (error instanceof Unavailable) return;
    }
  }
}

/**
 * Adds the pages of some files to those that are open, and turns to the first.
 * @param {SheetFile[]} sheets
 */
export async function openSheets(sheets) {
  /** @type {string[]} */
  const faults = [];
  let first = true;
  /** @param {SheetPage} page */
  const add = (page) => {
    addPage(page, first);
    if (first) showScreen("sheet");
    first = false;
  };
  for (const sheet of sheets) await openSheet(sheet, add, faults);
  notify(faults.join("\n"));
}
