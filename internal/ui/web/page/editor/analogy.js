// The cards of an analogy: one for each example, and one for each query.

import { find, h } from "../dom.js";
import { blankLike, isBlank, isUnfinished, withExample } from "../task/task.js";
import { editTask } from "../task/work.js";
import { actionButton } from "./actions.js";
import { boardFigure } from "./figure.js";
import { answerFigure, choiceFigures, questionButtons } from "./question.js";
import { arrow } from "./view.js";

/** @typedef {import("./figure.js").Building} Building */

/**
 * Makes the note that an example is not used yet.
 * @param {Building} building
 * @param {number} index
 * @param {string} title
 */
function unfinishedNote({ updates }, index, title) {
  const click = () => {
    editTask((task) => withExample(task, index, { emptyMeant: true }));
    find("button", "add-example").focus({ preventScroll: true });
  };
  const use = actionButton(`example-${index}`, title, { key: "meant", text: "Use it as it is", click });
  const note = h("span", { id: `example-${index}-unfinished`, class: "muted" }, "Unfinished ", use);
  updates.push(({ train }) => {
    note.hidden = !isUnfinished(train[index]);
    use.hidden = isBlank(train[index].input) && isBlank(train[index].output);
  });
  return note;
}

/**
 * @param {Building} building
 * @param {number} index
 */
function exampleCard(building, index) {
  const [id, title] = [`example-${index}`, `Example ${index + 1}`];
  const remove = () => {
    editTask((task) => ({ ...task, train: task.train.toSpliced(index, 1) }));
    find("button", "add-example").focus();
  };
  return h("article", { class: "card", id },
    h("div", { class: "heading one-line" },
      h("h3", {}, title),
      unfinishedNote(building, index, title),
      h("span", { id: `${id}-check`, class: "check" }),
      building.work.task.train.length > 1 && actionButton(id, title, { key: "remove", text: "Remove", click: remove })),
    h("div", { class: "pair" },
      boardFigure(building, { role: "before", index }, "Before"),
      arrow(),
      boardFigure(building, { role: "after", index }, "After", { source: { role: "before", index } })));
}

/**
 * @param {Building} building
 * @param {number} index
 */
function queryCard(building, index) {
  const { task } = building.work;
  const title = task.test.length > 1 ? `Query ${index + 1}` : "Query";
  const remove = () => {
    editTask((task) => ({ ...task, test: task.test.toSpliced(index, 1) }));
    find("button", "add-query").focus();
  };
  return h("article", { class: "card" },
    h("div", { class: "heading" },
      h("h3", {}, title),
      ...questionButtons(task, index, title),
      task.test.length > 1 && actionButton(`query-${index}`, title, { key: "remove", text: "Remove", click: remove })),
    h("div", { class: "question" },
      h("div", { class: "pair" }, boardFigure(building, { role: "query", index }, "Before"), arrow(), answerFigure(index)),
      choiceFigures(building, index)));
}

/** @param {Board} [input] by default, an empty board */
export function addExample(input) {
  editTask((task) => {
    const last = task.train[task.train.length - 1];
    return { ...task, train: [...task.train, { input: input ?? blankLike(last.input), output: blankLike(input ?? last.output) }] };
  });
}

function addQuery() {
  editTask((task) => ({ ...task, test: [...task.test, { input: blankLike(task.test[0].input) }] }));
}

/** @param {Building} building */
export function analogySections(building) {
  const { train, test } = building.work.task;
  /** @type {(id: string, title: string, button: HTMLElement, cards: HTMLElement[]) => HTMLElement} */
  const section = (id, title, button, cards) => h("section", { "aria-label": title },
    h("div", { class: "heading" }, h("h2", {}, title), button),
    h("div", { id, class: "cards" }, ...cards));
  return [
    section("examples", "Examples", h("button", { id: "add-example", click: addExample }, "Add example"), train.map((_, index) => exampleCard(building, index))),
    section("queries", "Likewise", h("button", { id: "add-query", click: addQuery }, "Add query"), test.map((_, index) => queryCard(building, index))),
  ];
}
