// Shows a solve's outcome on the cards: the answers, the scores of choices, and which examples do not fit. All of it
// goes in places of a fixed size, so that no board moves under the pen when it arrives.

import { fill, find, h, speak } from "../dom.js";
import { actionBar } from "../editor/actions.js";
import { asBoard, blankView, drawnView, view } from "../editor/view.js";
import { download } from "../files/transfer.js";
import { usedExamples, withQuestion } from "../task/task.js";
import { counted, describe, idOf, percent } from "../task/words.js";
import { editTask, lookOf } from "../task/work.js";
import { isRight, isSure, pickOf } from "./verdict.js";

/**
 * @param {Outcome | undefined} outcome
 * @param {number} index
 */
function isGuess(outcome, index) {
  if (outcome?.result) return !isSure(outcome.result.answers[index], outcome.result);
  return Boolean(outcome?.checks?.some((check) => !check.fits));
}

/**
 * @param {Work} work
 * @param {number} index
 * @param {Outcome} [outcome]
 */
function showAnswer(work, index, outcome) {
  const { form, test } = work.task;
  const [question, look, answer] = [test[index], lookOf(work), outcome?.answers[index] ?? undefined];
  // The gap of a puzzle is filled with the choice itself.
  const chosen = form === "analogy" ? undefined : question.choices?.[pickOf(outcome, index) ?? -1];
  const shown = chosen ? view(chosen, look, "The chosen figure") : answer && drawnView(answer, question.input, look);
  const picture = typeof chosen === "string" ? chosen : answer?.picture;
  const guess = Boolean(shown && outcome?.result) && isGuess(outcome, index);
  const right = outcome && shown && isRight(question, outcome, index);
  const accept = answer && (() => editTask((task) => withQuestion(task, index, { output: asBoard(answer, question.input) })));

  const figure = find("figure", `answer-${index}`);
  figure.classList.toggle("marked", Boolean(shown));
  figure.classList.toggle("guessed", guess);
  fill(figure,
    h("figcaption", {}, answer?.rival && right === undefined ? "One possible answer" : guess ? "Guess" : "Answer",
      right !== undefined && h("span", { class: right ? "good" : "bad" }, right ? " ✓" : " ✗", form === "analogy" && (right ? " right" : " wrong"))),
    h("div", { class: "slot" }, shown ?? blankView("?")),
    actionBar(form, `answer-${index}`, `answer ${index + 1}`, [
      { key: "png", text: form === "analogy" ? "Save" : "Save as a picture", click: picture ? () => download(picture.startsWith("data:image/jpeg") ? "answer.jpg" : "answer.png", picture) : undefined },
      form === "analogy" && { key: "json", text: "JSON", click: answer && (() => download("answer.json", answer.grid ?? answer.objects ?? [])) },
      !question.choices && question.output === undefined && { key: "accept", text: form === "analogy" ? "Accept" : "Accept as the right answer", click: accept },
    ]));
}

/**
 * A guess gets no scores, as they would only say which of several poor choices is the least so. A puzzle's small
 * boards have no room for them.
 * @param {Task} task
 * @param {number} index
 * @param {Outcome} [outcome]
 */
function showScores({ form, test }, index, outcome) {
  const guess = isGuess(outcome, index);
  test[index].choices?.forEach((_, part) => {
    const id = idOf({ role: "choice", index, part });
    const [score, picked] = [outcome?.result?.answers[index].choices?.[part].score, pickOf(outcome, index) === part];
    find("figure", id).classList.toggle("marked", picked);
    find("figure", id).classList.toggle("guessed", picked && guess);
    const words = guess ? [picked && (form === "analogy" ? "· a guess" : "?")] : [form === "analogy" && score !== undefined && `· ${percent(score)}`, picked && "✓"];
    find("span", `${id}-verdict`).textContent = words.filter(Boolean).map((word) => ` ${word}`).join("");
  });
}

/**
 * @param {number} index that of the example on the page
 * @param {number} sent its index in the request, or -1
 * @param {Outcome} [outcome]
 */
function showCheck(index, sent, outcome) {
  const fits = outcome?.checks?.[sent]?.fits;
  const wrong = outcome?.result?.nearest?.wrong[sent]?.length;
  const fault = fits === false ? "Your program misses it"
    : wrong ? `${counted(wrong, "cell")} wrong`
      : outcome?.misfit === sent ? "Disagrees with the rest"
        : outcome?.misfit === undefined && outcome?.result?.unexplained?.example === sent && "No program explains it";
  const text = fault ? `✗ ${fault}` : fits ? "✓ Your program fits" : "";
  Object.assign(find("span", `example-${index}-check`), { className: `check ${fault ? "bad" : "good"}`, textContent: text, title: text });
  find("article", `example-${index}`).classList.toggle("blamed", Boolean(fault));
}

/**
 * @param {Work} work
 * @param {Outcome} [outcome]
 */
export function showAnswers(work, outcome) {
  const { task } = work;
  const examples = usedExamples(task);
  task.test.forEach((_, index) => {
    if (task.form !== "odd") showAnswer(work, index, outcome);
    showScores(task, index, outcome);
  });
  task.train.forEach((_, index) => showCheck(index, examples.indexOf(index), outcome));
  // Tell screen readers the answers that are lists. A grid is too long to be read out after every edit.
  const lists = outcome?.answers.flatMap((answer) => (answer?.objects ? [`Answer: ${describe(answer.objects)}.`] : []));
  if (lists?.length) speak(lists.join(" "));
}
