// Makes a task of a puzzle's panels, from their roles and their places. Nothing here changes its arguments.

import { analogyOf, blankSheet, puzzleOf } from "../task/task.js";

/** @param {Panel} panel */
const centreOf = ({ box: [left, top, width, height] }) => ({ x: left + width / 2, y: top + height / 2 });

/**
 * Divides panels into rows, each from left to right. A panel is in a row if its centre is beside the row's first.
 * @param {Panel[]} panels
 */
function rowsOf(panels) {
  /** @type {Panel[][]} */
  const rows = [];
  for (const panel of panels.toSorted((a, b) => centreOf(a).y - centreOf(b).y)) {
    const row = rows.at(-1);
    if (row && centreOf(panel).y < row[0].box[1] + row[0].box[3]) row.push(panel);
    else rows.push([panel]);
  }
  return rows.map((row) => row.sort((a, b) => centreOf(a).x - centreOf(b).x));
}

/**
 * Returns a puzzle after a change, with its panels in reading order: the question's, and then the choices. Its key
 * stays with the panel that it named, and goes if that is no longer a choice.
 * @param {SheetPuzzle} old
 * @param {Partial<SheetPuzzle>} change
 * @returns {SheetPuzzle}
 */
export function corrected(old, change) {
  const { form, panels } = { ...old, ...change };
  const groups = form === "odd" ? [panels] : [false, true].map((wanted) => panels.filter(({ role }) => (role === "choice") === wanted));
  const puzzle = { ...old, form, columns: undefined, panels: groups.flatMap((group) => rowsOf(group).flat()) };
  const right = choicesOf(old)[old.key ?? -1];
  const key = right && choicesOf(puzzle).findIndex(({ id }) => id === right.id);
  return right ? { ...puzzle, key: key < 0 ? undefined : key } : puzzle;
}

/**
 * Returns the panels that the answer is among.
 * @param {SheetPuzzle} puzzle
 */
export function choicesOf({ form, panels }) {
  return panels.filter(({ role }) => role === "choice" || form === "odd" && role === "figure");
}

/**
 * Returns what a choice is called on the sheet.
 * @param {SheetPuzzle} puzzle
 * @param {number} choice
 */
export function labelOf(puzzle, choice) {
  const label = choicesOf(puzzle)[choice]?.label;
  return label ? `(${label})` : `${puzzle.form === "odd" ? "Figure" : "Choice"} ${choice + 1}`;
}

/** @param {Panel} panel */
const boardOf = ({ role, picture }) => (role === "missing" ? null : picture ?? blankSheet);

/**
 * Returns the rows of a matrix. If no panel is marked as missing, the gap is where a row lacks one.
 * @param {Panel[]} panels
 * @param {number} [columns] as the server found them
 */
function matrixOf(panels, columns) {
  const rows = columns ? Array.from({ length: panels.length / columns }, (_, y) => panels.slice(y * columns, (y + 1) * columns)) : rowsOf(panels);
  const full = rows.reduce((longest, row) => (row.length > longest.length ? row : longest));
  const gaps = rows.length * full.length - panels.filter(boardOf).length;
  if (rows.length < 2) throw new Error("A matrix has two rows or more. For one row, choose “Series”.");
  if (!gaps) throw new Error("No figure is missing. Select the panel with the question mark, and change its role.");
  if (gaps > 1) throw new Error(`A matrix has rows of equal length, with one figure missing. These have ${rows.map((row) => row.length).join(", ")} panels.`);
  return rows.map((row) => {
    if (row.length === full.length) return row.map(boardOf);
    const gap = row.findIndex((panel, x) => centreOf(panel).x > full[x].box[0] + full[x].box[2]);
    return row.map(boardOf).toSpliced(gap < 0 ? row.length : gap, 0, null);
  });
}

/**
 * Returns the task that a puzzle's panels make, or throws what the user has yet to do.
 * @param {SheetPuzzle} puzzle
 * @param {string[]} [apart] the choices, if the sheet came with them
 * @returns {Task}
 */
export function taskOf(puzzle, apart) {
  const { form, panels, key } = puzzle;
  const printed = choicesOf(puzzle).flatMap((panel) => boardOf(panel) ?? []);
  const choices = printed.length ? printed : apart;
  const question = { choices, choice: key !== undefined && key < (choices?.length ?? 0) ? key : undefined };
  if (form === "odd") {
    if (printed.length < 3) throw new Error("Draw a box round each figure. An odd one out has three or more.");
    return puzzleOf(form, [], question);
  }
  const cells = panels.filter(({ role }) => role !== "choice");
  const figures = cells.flatMap((panel) => boardOf(panel) ?? []);
  if (figures.length < 2) throw new Error("Draw a box round each figure of the question, and round each choice.");
  if (cells.length > figures.length + 1) throw new Error("More than one panel is marked as the missing figure.");
  if (printed.length === 1) throw new Error("There is only one choice. Add the others, or none to have the answer drawn.");
  if (form === "matrix") return puzzleOf(form, matrixOf(cells, puzzle.columns), question);
  if (form === "series") return puzzleOf(form, [cells.length > figures.length ? cells.map(boardOf) : [...figures, null]], question);
  if (figures.length % 2 === 0) throw new Error(`An analogy has 3, 5 or 7 figures, as in “A is to B as C is to ?”, and this has ${figures.length}. Are some of them choices?`);
  const train = Array.from({ length: (figures.length - 1) / 2 }, (_, i) => ({ input: figures[2 * i], output: figures[2 * i + 1] }));
  return analogyOf(train, [{ input: figures[figures.length - 1], ...question }]);
}
