// Read-only views of boards.

import { h } from "../dom.js";
import { fittingScale } from "../server.js";
import { boardAt, givenPlaces, hasTraits, isGrid } from "../task/task.js";
import { describe } from "../task/words.js";
import { lookOf } from "../task/work.js";
import { gridView } from "./grid-board.js";
import { listView } from "./list-board.js";

/**
 * @param {Board} board
 * @param {Look} look
 * @param {string} [description]
 */
export function view(board, look, description = describe(board)) {
  if (typeof board === "string") {
    return h("span", { class: "frame" }, h("img", { class: "board", src: board, alt: description }), look.guides && h("span", { class: "guides" }));
  }
  return Object.assign(isGrid(board) ? gridView(board, look) : listView(board, look), { role: "img", ariaLabel: description });
}

/**
 * Returns what a program drew, as a board of the same kind as its input.
 * @param {Drawn} drawn
 * @param {Board} input
 * @returns {Board}
 */
export function asBoard(drawn, input) {
  return typeof input === "string" ? drawn.picture : drawn.grid ?? drawn.objects ?? [];
}

/**
 * @param {Drawn} drawn
 * @param {Board} input
 * @param {Look} look
 */
export function drawnView(drawn, input, look) {
  // The page draws no traits outside a scene world, and no object larger than a cell. It shows the server's picture then.
  /** @param {BoardObject} object */
  const undrawable = (object) => (look.scene ? (object.scale ?? 1) > fittingScale(object) : hasTraits(object));
  const board = !drawn.grid && drawn.objects?.some(undrawable) ? drawn.picture : asBoard(drawn, input);
  return view(board, look, describe(drawn.grid ?? drawn.objects ?? []));
}

/** @param {string} text is shown in place of a board */
export function blankView(text) {
  return h("span", { class: "board blank" }, text);
}

export function arrow() {
  return h("span", { class: "arrow", "aria-hidden": "true" }, "→");
}

/**
 * Makes a small picture of a task: its first example, or its first figures.
 * @param {Work} work
 */
export function preview(work) {
  const look = { ...lookOf(work), thumbnail: true };
  const [first, second, third] = givenPlaces(work.task).slice(0, 3).map((place) => view(boardAt(work.task, place), look));
  if (work.task.form === "analogy") return h("span", { class: "pair", "aria-hidden": "true" }, first, arrow(), second);
  return h("span", { class: "trio", "aria-hidden": "true" }, first, second, third);
}
