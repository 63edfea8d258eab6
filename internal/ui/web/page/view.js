// Read-only views of boards.

import { h } from "./dom.js";
import { gridView } from "./grid-board.js";
import { listView } from "./list-board.js";
import { describe, hasTraits, isGrid } from "./task.js";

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
  // Outside a scene world the page cannot draw traits such as colour, so it shows the server's picture instead.
  const board = !drawn.grid && !look.scene && drawn.objects?.some(hasTraits) ? drawn.picture : asBoard(drawn, input);
  return view(board, look, describe(drawn.grid ?? drawn.objects ?? []));
}

/** @param {string} text is shown in place of a board */
export function blankView(text) {
  return h("span", { class: "board blank" }, text);
}

export function arrow() {
  return h("span", { class: "arrow", "aria-hidden": "true" }, "→");
}
