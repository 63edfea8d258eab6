// Converts between the page's tasks and the form that they have in a task file.

import { analogyOf, isMissing, puzzleOf } from "./task.js";

/**
 * @param {TaskFile} file
 * @returns {Task}
 */
export function fromFile({ train = [], test = [], matrix, series, odd, choices, choice, output }) {
  const rows = matrix ?? (series && [series]);
  if (odd) return puzzleOf("odd", [], { choices: odd, choice });
  if (rows) return puzzleOf(matrix ? "matrix" : "series", rows, { choices, choice, output });
  return analogyOf(train, test);
}

/**
 * @param {Task} task
 * @returns {TaskFile}
 */
export function toFile(task) {
  const rows = task.cells.map((row, y) => row.map((cell, x) => (isMissing(task, x, y) ? null : cell)));
  const [{ choices, choice, output }] = task.test;
  switch (task.form) {
    case "analogy": return { train: task.train.map(({ input, output }) => ({ input, output })), test: task.test };
    case "matrix": return { matrix: rows, choices, choice, output };
    case "series": return { series: rows[0], choices, choice, output };
    case "odd": return { odd: choices, choice };
  }
}
