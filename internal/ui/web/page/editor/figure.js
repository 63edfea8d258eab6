// One editable board, with its caption and buttons.

import { h } from "../dom.js";
import { choosePictures, putPictures } from "../files/open.js";
import { onFiles } from "../files/transfer.js";
import { blankLike, boardAt, isGrid, isList, kindOf, withBoard } from "../task/task.js";
import { idOf, nameOf } from "../task/words.js";
import { current, editTask, lookOf } from "../task/work.js";
import { actionBar } from "./actions.js";
import { gridEditor } from "./grid-board.js";
import { listEditor } from "./list-board.js";
import { pictureEditor } from "./picture-board.js";

/**
 * Cards are built for some work, and add a function to updates for each part that has to follow later edits.
 * @typedef {{ work: Work, updates: ((task: Task) => void)[] }} Building
 */

/**
 * Makes the editor that suits the board at a place.
 * @param {Building} building
 * @param {Place} place
 * @param {(board: Board) => void} commit
 * @returns {{ element: HTMLElement, size?: HTMLElement }}
 */
function editorAt({ work, updates }, place, commit) {
  const [id, name] = [idOf(place), nameOf(work.task.form, place)];
  /**
   * @template {Board} B
   * @template {Editor<B>} E
   * @param {(board: Board) => board is B} suits
   * @param {E} editor
   */
  function follow(suits, editor) {
    /** @type {Board | undefined} */
    let shown;
    updates.push((task) => {
      const board = boardAt(task, place);
      if (board !== shown && suits(board)) editor.show(board);
      shown = board;
    });
    return editor;
  }
  switch (kindOf(boardAt(work.task, place))) {
    case "list": return follow(isList, listEditor(id, name, lookOf(work), commit));
    case "grid": return follow(isGrid, gridEditor(id, name, commit));
    case "picture": return follow((board) => typeof board === "string", pictureEditor(id, name, lookOf(work).guides, commit));
  }
}

/**
 * @param {Building} building
 * @param {Place} place
 * @param {string} caption
 * @param {{ source?: Place, actions?: (import("./actions.js").Action | false)[] }} more source is the board to copy
 */
export function boardFigure(building, place, caption, { source, actions = [] } = {}) {
  const { task } = building.work;
  const [id, name] = [idOf(place), nameOf(task.form, place)];
  /** @param {Board} board */
  const commit = (board) => editTask((task) => withBoard(task, place, board));
  const { element, size } = editorAt(building, place, commit);
  const takesPictures = !isGrid(boardAt(task, place));
  const copy = source && task.form !== "analogy" ? `Copy ${nameOf(task.form, source).toLowerCase()}` : "Copy";
  const figure = h("figure", { id },
    h("figcaption", {}, caption, h("span", { id: `${id}-verdict` })),
    element,
    actionBar(task.form, id, name, [
      { key: "clear", text: "Clear", click: () => commit(blankLike(boardAt(current().task, place))) },
      !!source && { key: "copy", text: copy, click: () => commit(boardAt(current().task, source)) },
      takesPictures && { key: "load", text: "Picture…", click: () => choosePictures(place) },
      ...actions,
    ], size));
  if (takesPictures) onFiles(figure, (files) => putPictures(place, files));
  return figure;
}
