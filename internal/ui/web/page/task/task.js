// Tasks and their boards. Nothing here changes its arguments.

import { edited } from "./resize.js";

/** @param {Board} board @returns {board is Grid} */
export function isGrid(board) {
  return typeof board !== "string" && Array.isArray(board[0]);
}

/** @param {Board} board @returns {board is BoardObject[]} */
export function isList(board) {
  return typeof board !== "string" && !isGrid(board);
}

/** @param {Board} board */
export function kindOf(board) {
  return typeof board === "string" ? "picture" : isGrid(board) ? "grid" : "list";
}

/** @param {BoardObject} object */
export function hasTraits(object) {
  return Object.keys(object).some((key) => !["shape", "x", "y"].includes(key));
}

/** A white sheet to sketch on. */
export const blankSheet = (() => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 300, height: 300 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  return canvas.toDataURL();
})();

/**
 * Returns an empty board of the same kind.
 * @param {Board} board
 * @returns {Board}
 */
export function blankLike(board) {
  return typeof board === "string" ? blankSheet : isGrid(board) ? board.map((row) => row.map(() => 0)) : [];
}

/** @param {Board} board */
export function isBlank(board) {
  return JSON.stringify(board) === JSON.stringify(blankLike(board));
}

/**
 * @param {Example[]} train
 * @param {Question[]} test
 * @returns {Task}
 */
export function analogyOf(train, test) {
  return { form: "analogy", train, test, cells: [], missing: { x: 0, y: 0 } };
}

/**
 * @param {Form} form
 * @param {(Board | null)[][]} rows with null for the missing figure
 * @param {Omit<Question, "input">} question
 * @returns {Task}
 */
export function puzzleOf(form, rows, question) {
  const y = Math.max(0, rows.findIndex((row) => row.includes(null)));
  const cells = rows.map((row) => row.map((cell) => cell ?? blankSheet));
  return { form, train: [], test: [{ input: blankSheet, ...question }], cells, missing: { x: rows[y]?.indexOf(null) ?? 0, y } };
}

/**
 * @param {Task} task
 * @param {number} x
 * @param {number} y
 */
export function isMissing({ missing }, x, y) {
  return missing.x === x && missing.y === y;
}

/**
 * Returns the places of the boards that a solver may see, in the order in which the server lists their readings.
 * @param {Task} task
 * @returns {Place[]}
 */
export function givenPlaces(task) {
  /** @type {Place[]} */
  const places = [];
  task.train.forEach((_, index) => places.push({ role: "before", index }, { role: "after", index }));
  task.cells.forEach((row, y) => row.forEach((_, x) => isMissing(task, x, y) || places.push({ role: "cell", index: y, part: x })));
  task.test.forEach((question, index) => {
    if (task.form === "analogy") places.push({ role: "query", index });
    question.choices?.forEach((_, part) => places.push({ role: "choice", index, part }));
  });
  return places;
}

/**
 * Returns the given places, and then those of the right answers.
 * @param {Task} task
 * @returns {Place[]}
 */
export function placesOf(task) {
  /** @type {Place[]} */
  const truths = task.test.flatMap(({ output }, index) => (output === undefined ? [] : { role: "truth", index }));
  return [...givenPlaces(task), ...truths];
}

/** @param {Task} task */
export function boardsOf(task) {
  return placesOf(task).map((place) => boardAt(task, place));
}

/**
 * @param {Task} task
 * @param {Place} place
 * @returns {Board}
 */
export function boardAt(task, { role, index, part = 0 }) {
  switch (role) {
    case "before": return task.train[index].input;
    case "after": return task.train[index].output;
    case "cell": return task.cells[index][part];
    case "query": return task.test[index].input;
    case "choice": return task.test[index].choices?.[part] ?? [];
    case "truth": return task.test[index].output ?? [];
  }
}

/**
 * @param {Task} task
 * @param {number} index
 * @param {Partial<Question>} change
 * @returns {Task}
 */
export function withQuestion(task, index, change) {
  return { ...task, test: task.test.with(index, { ...task.test[index], ...change }) };
}

/**
 * @param {Task} task
 * @param {number} index
 * @param {Partial<Example>} change
 * @returns {Task}
 */
export function withExample(task, index, change) {
  return { ...task, train: task.train.with(index, { ...task.train[index], ...change }) };
}

/**
 * Returns the task with another board at a place. A board that is cleared is taken to be unfinished.
 * @param {Task} task
 * @param {Place} place
 * @param {Board} board
 * @returns {Task}
 */
export function withBoard(task, { role, index, part = 0 }, board) {
  const cleared = isBlank(board) && { emptyMeant: false };
  switch (role) {
    case "before": return withExample(task, index, { input: board, ...cleared });
    case "after": return withExample(task, index, { output: board, ...cleared });
    case "cell": return { ...task, ...cleared, cells: edited(task.cells, task.cells.with(index, task.cells[index].with(part, board))) };
    case "query": return withQuestion(task, index, { input: board });
    case "choice": return withQuestion({ ...task, ...cleared }, index, { choices: task.test[index].choices?.with(part, board) });
    case "truth": return withQuestion(task, index, { output: board });
  }
}

/** @param {Example} example */
export function isUnfinished({ input, output, emptyMeant }) {
  return !emptyMeant && (isBlank(input) || isBlank(output));
}

/**
 * Returns the indices of the examples that are finished. The others are not solved.
 * @param {Task} task
 */
export function usedExamples(task) {
  return task.train.flatMap((example, index) => (isUnfinished(example) ? [] : index));
}

/**
 * Counts the figures of a puzzle that are still to be drawn.
 * @param {Task} task
 */
export function undrawnFigures(task) {
  return task.form === "analogy" || task.emptyMeant ? 0 : givenPlaces(task).filter((place) => isBlank(boardAt(task, place))).length;
}

/**
 * Returns the task with its empty boards taken as finished.
 * @param {Task} task
 * @returns {Task}
 */
export function withEmptyMeant(task) {
  const train = task.train.map((example) => (isUnfinished(example) ? { ...example, emptyMeant: true } : example));
  return { ...task, train, emptyMeant: task.emptyMeant || undrawnFigures(task) > 0 };
}
