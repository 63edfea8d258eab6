// How the last solve came out: the verdict first, then the explanation and the confidence of each answer. Each kind
// of message has a symbol as well as a colour.

import { fill, find, h } from "../dom.js";
import { drawnView } from "../editor/view.js";
import { isBlank, undrawnFigures, usedExamples, withEmptyMeant } from "../task/task.js";
import { choiceName, counted, inPageWords } from "../task/words.js";
import { editTask, lookOf } from "../task/work.js";
import { confidenceLine, isRight, isSure, pickOf, reasonList } from "./verdict.js";

const signs = { good: "✓ ", unsure: "? ", bad: "✗ ", plain: "" };

/** @typedef {[tone: keyof signs, title: string]} Heading */

/**
 * @param {Heading} heading
 * @param {...(Node | string | false | undefined)} parts a string is a line of small print
 */
function say([tone, title], ...parts) {
  const lines = parts.map((part) => (typeof part === "string" ? !!part && h("p", { class: "muted" }, part) : part));
  fill(find("section", "status"), h("h2", { class: tone }, signs[tone] + title), ...lines);
  Object.assign(find("button", "status-brief"), { className: `brief ${tone}`, textContent: signs[tone] + title });
}

/** @param {Task} task one that is not ready to be solved */
export function showHint(task) {
  if (task.form === "analogy") {
    const started = task.train.some(({ input, output }) => !isBlank(input) || !isBlank(output));
    say(["plain", started ? "Finish the example" : "Show an example"], "Fill in a board before and after a change, and then the query. Or pick a task from the gallery.");
    return;
  }
  say(["plain", `Draw ${counted(undrawnFigures(task), "more figure")}`],
    "Choose a shape and click a board to stamp it, or draw freehand. You can also drop or paste pictures on the boards.",
    h("button", { id: "empty-meant", click: () => editTask(withEmptyMeant) }, "Solve it with those empty"));
}

export function showSearching() {
  say(["plain", "Searching…"]);
}

/**
 * @param {string} message
 * @param {() => void} [retry] is given if the error lies with the server, so that trying again may help
 */
export function showError(message, retry) {
  say(["bad", retry ? "No answer came" : "This cannot be run"], message, retry && h("button", { id: "retry", click: retry }, "Try again"));
}

/**
 * Says whether an answer is the task's right one.
 * @param {Task} task
 * @param {Outcome} outcome
 * @param {number} index
 */
function truthLine(task, outcome, index) {
  const { choice, output } = task.test[index];
  const right = isRight(task.test[index], outcome, index);
  if (right === undefined) return undefined;
  if (right) return h("p", { class: "truth good" }, "✓ Right: this is the task's own answer.");
  const second = JSON.stringify(outcome.result?.answers[index].attempts?.[1] ?? null) === JSON.stringify(output);
  const how = choice !== undefined ? `the right answer is ${choiceName(task.form, choice).toLowerCase()}` : second ? "only the second attempt is right" : "the right answer differs";
  return h("p", { class: "truth bad" }, `✗ Wrong: ${how}.`);
}

/**
 * @param {Task} task
 * @param {(index: number) => (Node | false | undefined)[]} partsOf
 */
function eachQuestion({ test }, partsOf) {
  return test.map((_, index) => h("div", { class: "verdict" }, test.length > 1 && h("h3", {}, `Query ${index + 1}`), ...partsOf(index)));
}

/**
 * @param {Work} work
 * @param {Outcome} outcome that of the user's program
 */
function showChecks(work, outcome) {
  const { task } = work;
  const [checks, examples] = [outcome.checks ?? [], usedExamples(task)];
  const misses = checks.flatMap((check, i) => (check.fits ? [] : h("figure", { id: `example-${examples[i]}-drawn` },
    h("figcaption", {}, `For example ${examples[i] + 1}`), drawnView(check, task.train[examples[i]].input, lookOf(work)))));
  const title = misses.length ? `fits ${checks.length - misses.length} of ${counted(checks.length, "example")}` : checks.length ? "fits every example" : "ran";
  say([misses.length ? "bad" : "good", `Your program ${title}`],
    ...eachQuestion(task, (index) => {
      const pick = pickOf(outcome, index);
      const gives = pick === undefined ? "none of the choices" : choiceName(task.form, pick).toLowerCase();
      return [task.test[index].choices && h("p", {}, `It gives ${gives}.`), truthLine(task, outcome, index)];
    }),
    misses.length > 0 && "It draws this instead:",
    misses.length > 0 && h("div", { class: "trio" }, ...misses));
}

/**
 * @param {Task} task
 * @param {Outcome} outcome
 * @param {Result} result
 * @returns {Heading}
 */
function headingOf(task, outcome, result) {
  const pick = task.test.length === 1 ? pickOf(outcome, 0) : undefined;
  const named = pick !== undefined && choiceName(task.form, pick).toLowerCase();
  const wrong = task.test.some((question, index) => isRight(question, outcome, index) === false);
  if (result.status !== "solved" && !named) return ["bad", result.status === "timeout" ? "No program was found in time" : "No program fits"];
  if (result.status === "solved" && !isAsked(task)) return ["plain", "Now fill in the query"];
  if (!result.answers.every((verdict) => isSure(verdict, result))) return ["unsure", named ? `Not sure: perhaps ${named}` : "Not sure"];
  if (named) return [wrong ? "plain" : "good", `The ${task.form === "odd" ? "odd one out" : "answer"} is ${named}`];
  if (outcome.answers.some((answer) => answer?.rival)) return ["unsure", "Solved, but not determined"];
  return wrong ? ["plain", "A program fits the examples"] : ["good", "Solved"];
}

/** @param {Task} task */
function isAsked({ form, test }) {
  return form !== "analogy" || test.some(({ input }) => !isBlank(input));
}

/**
 * Returns the small print: how far the answer is proven, and what the search did.
 * @param {Work} work
 * @param {Outcome} outcome
 * @param {Result} result
 */
function notesOn({ task, world }, { answers, misfit }, result) {
  const examples = usedExamples(task);
  const { seconds } = result;
  const time = seconds < 1 ? `${(1000 * seconds).toFixed(seconds < 0.01 ? 1 : 0)}\u00a0ms` : `${seconds.toFixed(1)}\u00a0s`;
  const effort = `in the ${result.world} world, in ${time}`;
  const unused = examples.length < task.train.length && `This leaves out ${counted(task.train.length - examples.length, "unfinished example")}.`;
  if (result.status !== "solved") {
    return [
      misfit === undefined && result.unexplained && `Why: ${inPageWords(result.unexplained.message, examples)}`,
      result.nearest && "The answer is a guess, from the program that came nearest.",
      unused,
      `Searched ${effort}.`,
      world === "paper" && "The paper world only shifts, flips and converts, all shapes alike. The scene world does more.",
    ];
  }
  const proof = result.answers.every((verdict) => verdict.determined) ? "The examples determine the answer."
    : answers.some((answer) => answer?.rival) ? "The answer is not determined: another program fits too, and answers differently."
      : "The program fits, which does not prove its answer the only one.";
  const doubts = result.doubts?.map((doubt) => `Doubt: ${inPageWords(doubt, examples)}`) ?? [];
  return [task.form === "analogy" && isAsked(task) && proof, ...doubts, unused, `Found ${result.shortest ? "a shortest" : "a"} program ${effort}.`];
}

/**
 * @param {Work} work
 * @param {Outcome} outcome
 * @param {boolean} unfinished whether the search goes on
 */
export function showStatus(work, outcome, unfinished) {
  const [{ task }, { result, misfit }] = [work, outcome];
  if (!result) return showChecks(work, outcome);
  if (unfinished) {
    const solved = result.status === "solved";
    return say(["plain", `${solved ? "A program fits" : "No program yet"}. Still searching…`], solved ? "There may be a shorter one, or a rival." : "The answer so far is a guess.");
  }
  const examples = usedExamples(task);
  const disagreement = misfit !== undefined && `Example ${examples[misfit] + 1} does not agree with the rest: without it, a program fits.`;
  say(headingOf(task, outcome, result),
    ...eachQuestion(task, (index) => {
      const verdict = result.answers[index];
      const answered = isAsked(task) && (Boolean(outcome.answers[index]) || pickOf(outcome, index) !== undefined);
      return [
        h("p", { class: "explanation" }, disagreement || inPageWords(verdict.explanation ?? "", examples)),
        answered && confidenceLine(verdict.confidence, isSure(verdict, result)),
        truthLine(task, outcome, index),
        reasonList(verdict, (choice) => choiceName(task.form, choice)),
      ];
    }),
    ...notesOn(work, outcome, result));
}
