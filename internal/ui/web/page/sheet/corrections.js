// The ways in which the user can correct what was found on the page that is shown.

import { clamp } from "../dom.js";
import { newKey } from "../storage.js";
import { corrected } from "./layout.js";
import { correct, currentPage, select, selection } from "./pages.js";

// The least side of a panel, in the page's pixels.
export const minSide = 12;
// A drawn box takes the size of its puzzle's other panels if each side is within this share of theirs.
const sizeTolerance = 0.2;

/**
 * Returns every panel of a page, each with the puzzle that it is in.
 * @param {SheetPage | undefined} page
 * @returns {{ panel: Panel, puzzle?: SheetPuzzle }[]}
 */
export function panelsOf(page) {
  if (!page) return [];
  return [...page.puzzles.flatMap((puzzle) => puzzle.panels.map((panel) => ({ panel, puzzle }))), ...page.strays.map((panel) => ({ panel }))];
}

export const selected = () => panelsOf(currentPage()).find(({ panel }) => panel.id === selection.panel);

/**
 * Returns a box in whole pixels, moved onto the page.
 * @param {SheetPage} page
 * @param {Box} box
 * @returns {Box}
 */
export function onPage(page, box) {
  const [left, top, wide, high] = box.map(Math.round);
  const [width, height] = [clamp(wide, minSide, page.width), clamp(high, minSide, page.height)];
  return [clamp(left, 0, page.width - width), clamp(top, 0, page.height - height), width, height];
}

/**
 * Returns the page with a panel taken from where it was, and another put in a puzzle, or among the strays for "".
 * @param {SheetPage} page
 * @param {string} id
 * @param {Panel[]} added
 * @param {string} home
 * @returns {SheetPage}
 */
function replaced(page, id, added, home) {
  /** @type {(panels: Panel[], here: string) => Panel[]} */
  const change = (panels, here) => [...panels.filter((panel) => panel.id !== id), ...(here === home ? added : [])];
  const puzzles = page.puzzles.map((puzzle) =>
    (puzzle.id === home || puzzle.panels.some((panel) => panel.id === id) ? corrected(puzzle, { panels: change(puzzle.panels, puzzle.id) }) : puzzle));
  return { ...page, puzzles, strays: change(page.strays, "") };
}

/**
 * Adds or changes a panel, and selects it.
 * @param {Panel} panel
 * @param {string} home the id of its puzzle, or ""
 * @param {string} [run] as for History.commit
 */
export function putPanel(panel, home, run) {
  Object.assign(selection, { panel: panel.id, puzzle: home });
  correct((page) => replaced(page, panel.id, [{ ...panel, box: onPage(page, panel.box) }], home), run);
}

/**
 * @param {Box} box the new place of the selected panel
 * @param {string} [run]
 */
export function moveSelected(box, run) {
  const { panel, puzzle } = selected() ?? {};
  if (panel) putPanel({ ...panel, box, picture: undefined }, puzzle?.id ?? "", run);
}

export function deleteSelected() {
  const id = selected()?.panel.id;
  if (id) correct((page) => replaced(page, id, [], ""));
}

/**
 * @param {string} [run]
 * @returns {string} its id
 */
export function addPuzzle(run) {
  const id = newKey();
  correct((page) => ({ ...page, puzzles: [...page.puzzles, { id, number: "", form: "analogy", panels: [] }] }), run);
  select(id, "");
  return id;
}

/** Adds a puzzle. The first on a page starts with the unused panels, as those are likely to be its figures. */
export function startPuzzle() {
  const [run, isFirst] = [newKey(), !currentPage()?.puzzles.length];
  addPuzzle(run);
  if (isFirst) correct((page) => ({ ...page, puzzles: [corrected(page.puzzles[0], { panels: page.strays })], strays: [] }), run);
}

/**
 * Adds a panel to the selected puzzle, or to a new one, with the role of the selected panel.
 * @param {Box} [drawn] without it, the panel goes beside the selected one
 */
export function addPanel(drawn) {
  const page = currentPage();
  if (!page) return;
  const [id, puzzle] = [newKey(), page.puzzles.find(({ id }) => id === selection.puzzle) ?? page.puzzles.at(-1)];
  const like = selected()?.panel ?? puzzle?.panels.at(-1);
  const side = Math.min(page.width, page.height) / 6;
  const [left, top, width, height] = like?.box ?? [0, side, side, side];
  /** @type {Box} */
  let box = drawn ?? [left + 1.15 * width, top, width, height];
  // Figures without frames are compared by their size within the panel, so panels have to be alike.
  if (like && Math.abs(box[2] / width - 1) < sizeTolerance && Math.abs(box[3] / height - 1) < sizeTolerance) {
    box = [box[0] + (box[2] - width) / 2, box[1] + (box[3] - height) / 2, width, height];
  }
  putPanel({ id, box, role: like?.role === "choice" ? "choice" : "figure", label: "" }, puzzle?.id ?? addPuzzle(id), id);
}

/**
 * @param {string} id
 * @param {Form} form
 */
export function setForm(id, form) {
  correct((page) => ({ ...page, puzzles: page.puzzles.map((puzzle) => (puzzle.id === id ? corrected(puzzle, { form }) : puzzle)) }));
}

/** @param {SheetPuzzle} removed its panels stay on the page, unused */
export function removePuzzle(removed) {
  correct((page) => ({ ...page, puzzles: page.puzzles.filter(({ id }) => id !== removed.id), strays: [...page.strays, ...removed.panels] }));
}
