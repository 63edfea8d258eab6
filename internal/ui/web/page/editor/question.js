// What every form of question has: the place of its answer, its choices, and its right answer.

import { find, h, notify } from "../dom.js";
import { blankLike, givenPlaces, withQuestion } from "../task/task.js";
import { choiceName, idOf, nameOf } from "../task/words.js";
import { current, editTask } from "../task/work.js";
import { actionButton } from "./actions.js";
import { boardFigure } from "./figure.js";

/** @typedef {import("./figure.js").Building} Building */

// An odd one out has at least this many figures, and a puzzle at most this many choices.
const [minFigures, maxChoices] = [3, 63];

/**
 * @param {number} index
 * @param {(question: Question) => Partial<Question>} change
 */
function editQuestion(index, change) {
  editTask((task) => withQuestion(task, index, change(task.test[index])));
}

/**
 * @param {number} index
 * @param {number} removed
 */
function removeChoice(index, removed) {
  if (current().task.test[index].choice === removed) notify("That choice was the right answer, so the task now has none. Undo brings it back.");
  editQuestion(index, ({ choices = [], choice }) => ({
    choices: choices.length > 1 ? choices.toSpliced(removed, 1) : undefined,
    choice: choice === undefined || choice === removed ? undefined : choice - Number(choice > removed),
  }));
  find("button", `query-${index}-add`).focus();
}

/**
 * Returns the board that a new choice or right answer is likely to resemble.
 * @param {Task} task
 * @param {Place} place
 * @returns {Place | undefined}
 */
function sourceOf(task, { role, index, part = 0 }) {
  if (task.form === "analogy") return { role: "query", index };
  return role === "choice" && part > 0 ? { role, index, part: part - 1 } : givenPlaces(task).findLast((place) => place.role === "cell");
}

/**
 * @param {Building} building
 * @param {number} index
 * @param {number} part
 */
function choiceFigure(building, index, part) {
  const { task } = building.work;
  /** @type {Place} */
  const place = { role: "choice", index, part };
  const removable = task.form !== "odd" || (task.test[index].choices?.length ?? 0) > minFigures;
  const figure = boardFigure(building, place, choiceName(task.form, part), {
    source: sourceOf(task, place),
    actions: [removable && { key: "remove", text: "Remove", click: () => removeChoice(index, part) }],
  });
  const click = () => editQuestion(index, ({ choice }) => ({ choice: choice === part ? undefined : part }));
  const mark = actionButton(idOf(place), nameOf(task.form, place), { key: "right", text: "Mark as right", click });
  mark.classList.add("star");
  building.updates.push(({ test }) => {
    const right = test[index].choice === part;
    Object.assign(mark, { ariaPressed: String(right), textContent: right ? "Right answer" : "Mark as right" });
  });
  figure.append(mark);
  return figure;
}

/**
 * Makes the boards of a question's choices and right answer, if it has any.
 * @param {Building} building
 * @param {number} index
 */
export function choiceFigures(building, index) {
  const { task } = building.work;
  const { choices = [], output } = task.test[index];
  /** @type {Place} */
  const place = { role: "truth", index };
  const remove = () => {
    editQuestion(index, () => ({ output: undefined }));
    find("button", `query-${index}-add`).focus();
  };
  const truth = output !== undefined
    && boardFigure(building, place, "Right answer", { source: sourceOf(task, place), actions: [{ key: "remove", text: "Remove", click: remove }] });
  return (truth || choices.length > 0) && h("div", { class: "choices" }, ...choices.map((_, part) => choiceFigure(building, index, part)), truth);
}

/**
 * Makes the buttons that add a choice and a right answer.
 * @param {Task} task
 * @param {number} index
 * @param {string} subject
 */
export function questionButtons({ form, test }, index, subject) {
  const { choices = [], output } = test[index];
  const added = form === "analogy" || choices.length ? 1 : 2; // a puzzle cannot have just one
  const addChoice = () => editQuestion(index, ({ input, choices = [] }) => ({ choices: [...choices, ...Array(added).fill(blankLike(input))] }));
  const addTruth = () => {
    editQuestion(index, ({ input }) => ({ output: blankLike(input) }));
    find("figure", `truth-${index}`).querySelector(/** @type {"canvas"} */ ('[tabindex="0"]'))?.focus();
  };
  const text = form === "odd" ? "Add figure" : added > 1 ? "Add choices" : "Add choice";
  return [
    actionButton(`query-${index}`, subject, { key: "add", text, click: choices.length < maxChoices ? addChoice : undefined }),
    !choices.length && output === undefined && actionButton(`query-${index}`, subject, { key: "truth", text: "Add right answer", click: addTruth }),
  ];
}

/** @param {number} index that of the question whose answer result/answers.js puts there */
export function answerFigure(index) {
  return h("figure", { id: `answer-${index}`, class: "answer" });
}
