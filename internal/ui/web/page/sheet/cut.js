// Has the server cut the figures out of the boxes that the user has drawn or changed, as it does those that it finds.

import { decodeURL } from "../files/pictures.js";
import { post } from "../server.js";

/** @type {WeakMap<Box, string>} the figure in each box that has been sent */
const figures = new WeakMap();

/**
 * Returns a puzzle with a picture in each panel that shows a figure.
 * @param {SheetPage} page
 * @param {SheetPuzzle} puzzle
 * @param {AbortSignal} signal
 * @returns {Promise<SheetPuzzle>}
 */
export async function withFigures(page, puzzle, signal) {
  const boxes = puzzle.panels.filter(({ role, picture, box }) => role !== "missing" && !picture && !figures.has(box)).map(({ box }) => box);
  if (boxes.length) {
    for await (const event of post("cut", { boxes: JSON.stringify(boxes) }, decodeURL(page.picture, page.name).file, signal)) {
      event.figures?.forEach((figure, i) => figures.set(boxes[i], figure));
    }
  }
  return { ...puzzle, panels: puzzle.panels.map((panel) => ({ ...panel, picture: panel.picture ?? figures.get(panel.box) })) };
}
