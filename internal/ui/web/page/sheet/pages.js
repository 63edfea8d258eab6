// The pages of sheets that are open, each with the history of its corrections, and what is selected on the one shown.

import { History } from "../history.js";
import { openTable } from "../storage.js";

/** @typedef {{ id: string, version: number, time: number, page: SheetPage }} Stored */

const version = 1;
// Opening more pages than this closes the oldest.
export const pagesKept = 60;

/** @type {History<SheetPage>[]} */
let histories = [];
let shown = 0;

/** The ids of the selected panel and of its puzzle. Either may be "". */
export const selection = { panel: "", puzzle: "" };

/** @type {(() => void)[]} */
const watchers = [];

const opening = /** @type {typeof openTable<Stored>} */ (openTable)("likewise-sheets", "pages", "id");

export const allPages = () => histories.map((history) => history.current);
export const corrections = () => histories.at(shown);
export const currentPage = () => corrections()?.current;

/** @param {() => void} watcher is called after each change of a page, or of the selection */
export function watchPages(watcher) {
  watchers.push(watcher);
}

function changed() {
  for (const watcher of watchers) watcher();
}

/**
 * @param {string} puzzle
 * @param {string} panel
 */
export function select(puzzle, panel) {
  if (puzzle === selection.puzzle && panel === selection.panel) return;
  Object.assign(selection, { puzzle, panel });
  changed();
}

/** @param {number} index */
export function showPage(index) {
  shown = Math.max(0, Math.min(index, histories.length - 1));
  Object.assign(selection, { puzzle: currentPage()?.puzzles[0]?.id ?? "", panel: "" });
  changed();
}

/**
 * @param {SheetPage} first
 * @param {number} time when it was opened, which orders the pages
 */
function historyOf(first, time) {
  /** @type {History<SheetPage>} */
  const history = new History((page) => {
    changed();
    opening.then((table) => table.put({ id: page.id, version, time, page }));
  });
  return Object.assign(history, { states: [first], at: 0 });
}

/**
 * @param {SheetPage} page
 * @param {boolean} show whether to turn to it
 */
export function addPage(page, show) {
  const time = Date.now();
  histories.push(historyOf(page, time));
  opening.then((table) => table.put({ id: page.id, version, time, page }));
  if (histories.length > pagesKept) closePage(0);
  if (show) showPage(histories.length - 1);
  else changed();
}

export function closePage(index = shown) {
  const [closed] = histories.splice(index, 1);
  opening.then((table) => table.remove(closed.current.id));
  showPage(index < shown ? shown - 1 : shown);
}

/**
 * Corrects the page that is shown.
 * @param {(page: SheetPage) => SheetPage} change
 * @param {string} [run] as for History.commit
 */
export function correct(change, run) {
  const history = corrections();
  history?.commit(change(history.current), run);
}

export async function restorePages() {
  const stored = (await opening).items.filter((item) => item.version === version).sort((a, b) => a.time - b.time);
  histories = [...stored.map(({ page, time }) => historyOf(page, time)), ...histories];
  showPage(histories.length - 1);
}
