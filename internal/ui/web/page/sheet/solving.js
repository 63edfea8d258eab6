// Solves the puzzles of the page that is shown, one after another. A correction makes a new puzzle, so only that one
// is solved again.

import { messageOf } from "../dom.js";
import { post, Unavailable } from "../server.js";
import { toFile } from "../task/file-form.js";
import { withFigures } from "./cut.js";
import { taskOf } from "./layout.js";

/**
 * A puzzle's outcome, or else why it has none.
 * @typedef {{ task?: Task, outcome?: Outcome, problem?: string, temporary?: boolean }} Solved
 */

/** @type {WeakMap<SheetPuzzle, Solved>} */
const results = new WeakMap();

/** @type {{ puzzle: SheetPuzzle, stop: AbortController } | undefined} */
let running;

/** @param {SheetPuzzle} puzzle */
export const resultOf = (puzzle) => results.get(puzzle);

/** @param {SheetPuzzle} puzzle */
export const forget = (puzzle) => results.delete(puzzle);

/**
 * @param {SheetPage} page
 * @param {SheetPuzzle} puzzle
 * @param {AbortSignal} signal
 * @returns {Promise<Solved>}
 */
async function solve(page, puzzle, signal) {
  /** @type {Solved} */
  const solved = {};
  try {
    solved.task = taskOf(await withFigures(page, puzzle, signal), page.choices);
    for await (const { outcome } of post("solve", { world: "auto", nosteps: "" }, JSON.stringify(toFile(solved.task)), signal)) solved.outcome ??= outcome;
    return solved;
  } catch (error) {
    return { ...solved, problem: messageOf(error), temporary: error instanceof Unavailable };
  }
}

/**
 * Starts on the first puzzle that has no result, unless one of the page's is under way.
 * @param {SheetPage | undefined} page
 * @param {() => void} done is called when that has its result, and is to call this again
 */
export async function solveNext(page, done) {
  if (running && page?.puzzles.includes(running.puzzle)) return;
  running?.stop.abort();
  const puzzle = page?.puzzles.find((puzzle) => !results.has(puzzle));
  running = puzzle && { puzzle, stop: new AbortController() };
  if (!page || !puzzle || !running) return;
  const { signal } = running.stop;
  const solved = await solve(page, puzzle, signal);
  if (signal.aborted) return;
  results.set(puzzle, solved);
  running = undefined;
  done();
}
