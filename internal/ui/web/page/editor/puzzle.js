// The card of a matrix, a series or an odd one out.

import { h, numberField } from "../dom.js";
import { resized } from "../task/resize.js";
import { blankSheet, isMissing } from "../task/task.js";
import { formNames } from "../task/words.js";
import { editTask } from "../task/work.js";
import { boardFigure } from "./figure.js";
import { answerFigure, choiceFigures, questionButtons } from "./question.js";

/** @typedef {import("./figure.js").Building} Building */

// The limits on a puzzle's figures, with the missing one.
const [minFigures, maxFigures] = [3, 64];

/**
 * A missing figure that was the last stays the last. Any other stays where it is, if it can.
 * @param {number} columns
 * @param {number} rows
 */
function resize(columns, rows) {
  editTask((task) => {
    const wasLast = isMissing(task, task.cells[0].length - 1, task.cells.length - 1);
    const { x, y } = wasLast ? { x: columns, y: rows } : task.missing;
    return { ...task, cells: resized(task.cells, columns, rows, blankSheet), missing: { x: Math.min(x, columns - 1), y: Math.min(y, rows - 1) } };
  });
}

/** @param {Task} task */
function sizeFields({ form, cells }) {
  /** @type {(key: string, label: string, value: number, min: number, max: number, change: (value: number) => void) => HTMLElement} */
  const field = (key, label, value, min, max, change) => {
    const { input, show } = numberField(`puzzle-${key}`, label, min, Math.floor(max), change);
    show(value);
    return h("label", { class: "group size" }, h("span", { class: "label" }, label), input);
  };
  if (form === "odd") return [];
  const [columns, rows] = [cells[0].length, cells.length];
  if (form === "series") return [field("columns", "Figures", columns, minFigures, maxFigures, (value) => resize(value, 1))];
  return [
    field("rows", "Rows", rows, 2, maxFigures / columns, (value) => resize(columns, value)),
    field("columns", "Columns", columns, 2, maxFigures / rows, (value) => resize(value, rows)),
  ];
}

/** @param {Building} building */
function cellFigures(building) {
  const { task } = building.work;
  /** @type {Place | undefined} */
  let previous;
  const figures = task.cells.flatMap((row, y) => row.map((_, x) => {
    if (isMissing(task, x, y)) return answerFigure(0);
    const source = previous;
    previous = { role: "cell", index: y, part: x };
    // The figure stays under the gap, and comes back if the gap is moved again.
    const hide = { key: "missing", text: "Make it the missing one", click: () => editTask((task) => ({ ...task, missing: { x, y } })) };
    return boardFigure(building, previous, task.form === "series" ? String(x + 1) : `${y + 1}, ${x + 1}`, { source, actions: [hide] });
  }));
  const cells = h("div", { class: task.form, role: "group", "aria-label": "Figures" }, ...figures);
  cells.style.setProperty("--columns", String(task.cells[0].length));
  return cells;
}

/** @param {Building} building */
export function puzzleCard(building) {
  const { task } = building.work;
  const title = formNames[task.form];
  return h("section", { class: "card", id: "puzzle", "aria-label": title },
    h("div", { class: "heading" }, h("h2", {}, title), ...sizeFields(task), ...questionButtons(task, 0, title)),
    h("div", { class: "question" }, task.form !== "odd" && cellFigures(building), choiceFigures(building, 0)));
}
