// The cards of examples and queries, in which the task is edited. They are rebuilt only when the number or kinds
// of boards change, so that an ordinary edit does not interrupt a stroke or move the focus.

import { fill, find, h } from "./dom.js";
import { choosePicture, onDrop, putPicture } from "./files.js";
import { gridEditor } from "./grid-board.js";
import { listEditor } from "./list-board.js";
import { pictureEditor } from "./picture-board.js";
import { blankLike, boardAt, boardsOf, idOf, isGrid, isList, kindOf, nameOf, placesOf, withBoard } from "./task.js";
import { arrow, blankView } from "./view.js";
import { current, editTask, lookOf } from "./work.js";

/** @type {((task: Task) => void)[]} */
let updates = [];
let builtFor = ""; // describes the boards that the present cards were built for

/**
 * @param {string} id
 * @param {string} text
 * @param {string} subject
 * @param {() => void} click
 */
function action(id, text, subject, click) {
  return h("button", { class: "small", id, "aria-label": `${text}: ${subject}`, click }, text);
}

/**
 * Makes the editor that suits the board at a place, and keeps it up to date.
 * @param {Work} work
 * @param {Place} place
 * @param {(board: Board) => void} commit
 * @returns {{ element: HTMLElement, size?: HTMLElement }}
 */
function editorAt(work, place, commit) {
  const [id, name] = [idOf(place), nameOf(place)];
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
 * @param {Work} work
 * @param {Place} place
 * @param {string} caption
 */
function boardFigure(work, place, caption) {
  const { role, index, choice = 0 } = place;
  const [id, name] = [idOf(place), nameOf(place)];
  /** @param {Board} board */
  const commit = (board) => editTask((task) => withBoard(task, place, board));
  const { element, size } = editorAt(work, place, commit);
  const takesPictures = !isGrid(boardAt(work.task, place));
  const figure = h("figure", { id },
    h("figcaption", {}, caption, h("span", { id: `${id}-verdict` })),
    element,
    h("div", { class: "group" },
      size,
      action(`${id}-clear`, "Clear", name, () => commit(blankLike(boardAt(current().task, place)))),
      role === "after" && action(`${id}-copy`, "Copy", `${name}, from before`, () => commit(current().task.train[index].input)),
      takesPictures && action(`${id}-load`, "Picture…", name, () => choosePicture(place)),
      role === "choice" && action(`${id}-remove`, "Remove", name, () => {
        editChoices(index, (choices) => choices.toSpliced(choice, 1));
        find("button", `query-${index}-add`).focus();
      })));
  if (takesPictures) onDrop(figure, (files) => putPicture(place, files));
  return figure;
}

/**
 * @param {number} index
 * @param {(choices: Board[]) => Board[]} change
 */
function editChoices(index, change) {
  editTask((task) => {
    const choices = change(task.test[index].choices ?? []);
    return { ...task, test: task.test.with(index, { input: task.test[index].input, choices: choices.length ? choices : undefined }) };
  });
}

/**
 * @param {Work} work
 * @param {number} index
 */
function exampleCard(work, index) {
  const title = `Example ${index + 1}`;
  const remove = () => {
    editTask((task) => ({ ...task, train: task.train.toSpliced(index, 1) }));
    find("button", "add-example").focus();
  };
  return h("article", { class: "card", id: `example-${index}` },
    h("div", { class: "heading" }, h("h3", {}, title), work.task.train.length > 1 && action(`example-${index}-remove`, "Remove", title, remove)),
    h("div", { class: "pair" }, boardFigure(work, { role: "before", index }, "Before"), arrow(), boardFigure(work, { role: "after", index }, "After")),
    h("div", { id: `example-${index}-check`, class: "answer", hidden: true }));
}

/**
 * @param {Work} work
 * @param {number} index
 */
function queryCard(work, index) {
  const { choices } = work.task.test[index];
  const title = work.task.test.length > 1 ? `Query ${index + 1}` : "Query";
  const addChoice = () => editChoices(index, (old) => [...old, blankLike(current().task.test[index].input)]);
  const remove = () => {
    editTask((task) => ({ ...task, test: task.test.toSpliced(index, 1) }));
    find("button", "add-query").focus();
  };
  const answer = h("figure", { id: `answer-${index}`, class: "answer" }, h("figcaption", {}, "Answer"), blankView("?"));
  return h("article", { class: "card" },
    h("div", { class: "heading" },
      h("h3", {}, title),
      action(`query-${index}-add`, "Add choice", title, addChoice),
      work.task.test.length > 1 && action(`query-${index}-remove`, "Remove", title, remove)),
    h("div", { class: "pair" }, boardFigure(work, { role: "query", index }, "Before"), arrow(), answer),
    choices && h("div", { class: "choices" }, ...choices.map((_, choice) => boardFigure(work, { role: "choice", index, choice }, `Choice ${choice + 1}`))));
}

/** @param {Work} work its boards decide the CSS classes that size them */
function sizeBoards(work) {
  const boards = boardsOf(work.task);
  const grids = boards.filter(isGrid);
  const { classList } = find("div", "task");
  classList.toggle("pictures", boards.some((board) => typeof board === "string"));
  classList.toggle("wide", lookOf(work).columns > 3);
  classList.toggle("grids", grids.length > 0);
  classList.toggle("small", grids.every((grid) => Math.max(grid.length, grid[0].length) <= 11));
  classList.toggle("long", grids.some((grid) => grid[0].length > Math.max(20, 3 * grid.length)));
}

/** @param {Work} work */
export function showEditor(work) {
  const { task } = work;
  const wanted = JSON.stringify([placesOf(task), boardsOf(task).map(kindOf), lookOf(work)]);
  if (wanted !== builtFor) {
    builtFor = wanted;
    updates = [];
    fill(find("div", "examples"), ...task.train.map((_, index) => exampleCard(work, index)));
    fill(find("div", "queries"), ...task.test.map((_, index) => queryCard(work, index)));
  }
  for (const update of updates) update(task);
  sizeBoards(work);
  find("span", "task-name").textContent = work.name;
}

export function addExample() {
  editTask((task) => {
    const last = task.train[task.train.length - 1];
    return { ...task, train: [...task.train, { input: blankLike(last.input), output: blankLike(last.output) }] };
  });
}

export function addQuery() {
  editTask((task) => ({ ...task, test: [...task.test, { input: blankLike(task.test[0].input) }] }));
}
