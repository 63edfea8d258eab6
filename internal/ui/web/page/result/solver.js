// Solving as the task is edited. Each edit that changes the request cancels the one before it.

import { find, messageOf } from "../dom.js";
import { noteStanding } from "../files/picker.js";
import { post, Unavailable } from "../server.js";
import { toFile } from "../task/file-form.js";
import { boardsOf, isBlank, isGrid, undrawnFigures, usedExamples } from "../task/task.js";
import { inPageWords } from "../task/words.js";
import { current } from "../task/work.js";
import { showAnswers } from "./answers.js";
import { showProgram } from "./program.js";
import { showReadings } from "./reader.js";
import { showRivals } from "./rivals.js";
import { showError, showHint, showSearching, showStatus } from "./status.js";
import { expectSteps, showSteps } from "./stepper.js";
import { isRight } from "./verdict.js";

/** @typedef {{ route: string, parameters: Record<string, string>, body: string }} Request */

// The time limit of the first request. If that is not enough, its best answer is shown while a second request runs
// with the server's full limit.
const firstTimeout = "1s";
// "Searching…" is shown only after this many milliseconds, so that it does not flicker on quick answers.
const searchingDelay = 300;

let latest = new AbortController();
/** @type {Work | undefined} */
let seen;
/** @type {Request | undefined} */
let asked;
/** @type {(() => void) | undefined} shows again what came of that request, if anything has */
let repeat;

/**
 * Returns what to ask the server, unless the task is not ready. The page checks right choices and grids itself, so
 * giving one starts no new search. The server keeps other right answers from the solver, and checks them afterwards.
 * @param {Work} work
 * @returns {Request | undefined}
 */
function requestOf({ task, program, world }) {
  const train = usedExamples(task).map((index) => task.train[index]);
  if (undrawnFigures(task) || task.form === "analogy" && !train.length && !program) return undefined;
  const test = task.test.map(({ input, choices, output }) => ({ input, choices, output: output && isGrid(output) ? undefined : output }));
  // The user's program needs no example, but a task does. What it makes of this one is not shown.
  if (task.form === "analogy" && !train.length) train.push({ input: test[0].input, output: test[0].input });
  return {
    route: program ? "run" : "solve",
    parameters: { world: world || program?.world || "auto", ...(test.some(({ output }) => output) && { check: "" }) },
    body: JSON.stringify({ ...toFile({ ...task, train, test }), program: program?.text }),
  };
}

/** @param {Outcome} [outcome] */
function show(outcome) {
  const work = current();
  document.body.classList.remove("busy");
  // The cells of the paper world would mislead on pictures that another world has read.
  if (outcome?.result) document.body.classList.toggle("unruled", outcome.result.world !== "paper" && !work.sketched);
  else if (!outcome) document.body.classList.remove("unruled");
  showAnswers(work, outcome);
  showProgram(work, outcome);
  showRivals(work, outcome);
  showReadings(work, outcome);
  if (!outcome) expectSteps();
}

/**
 * @param {Outcome} outcome
 * @param {boolean} unfinished whether the search goes on
 */
function showOutcome(outcome, unfinished) {
  const work = current();
  outcome.checks?.splice(usedExamples(work.task).length);
  show(outcome);
  showStatus(work, outcome, unfinished);
  if (unfinished || !outcome.result) return;
  const marks = work.task.test.map((question, index) => isRight(question, outcome, index));
  noteStanding(work, marks.includes(false) ? "wrong" : marks.includes(true) ? "right" : outcome.result.status === "solved" ? "solved" : "unsolved");
}

/**
 * Makes one request and shows what comes of it.
 * @param {Request} request
 * @param {string} timeout
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} whether more time might help
 */
async function ask({ route, parameters, body }, timeout, signal) {
  let unfinished = false;
  for await (const { outcome, steps } of post(route, { ...parameters, timeout }, body, signal)) {
    if (outcome) {
      unfinished = Boolean(timeout) && outcome.result?.stopped === "time";
      repeat = showOutcome.bind(null, outcome, unfinished);
      repeat();
      expectSteps(outcome);
    }
    if (steps) showSteps(steps.query, steps.frames);
  }
  return unfinished;
}

/** @param {Request} request */
async function attempt(request) {
  const { signal } = (latest = new AbortController());
  repeat = undefined;
  document.body.classList.add("busy");
  setTimeout(() => signal.aborted || repeat || showSearching(), searchingDelay);
  try {
    if (await ask(request, request.route === "run" ? "" : firstTimeout, signal)) await ask(request, "", signal);
  } catch (error) {
    if (signal.aborted) return;
    const retry = () => {
      find("button", "run").focus();
      showSearching();
      attempt(request);
    };
    repeat = () => {
      show();
      showError(inPageWords(messageOf(error), usedExamples(current().task)), error instanceof Unavailable ? retry : undefined);
    };
    repeat();
  }
}

/**
 * @param {Work} work
 * @param {boolean} rebuilt whether the editor's cards are new
 */
export function solve(work, rebuilt) {
  const was = seen;
  seen = work;
  if (!rebuilt && work.task === was?.task && work.world === was.world && work.program === was.program) return;
  if (rebuilt) showAnswers(work);
  const request = requestOf(work);
  if (request && request.body === asked?.body && request.parameters.world === asked.parameters.world) return repeat?.();
  latest.abort();
  asked = request;
  if (!request) {
    show();
    return showHint(work.task);
  }
  // During an edit the last outcome stays on the page, dimmed. Clear it if the task shares no board with the last one.
  const boards = new Set(was && boardsOf(was.task));
  if (!boardsOf(work.task).some((board) => boards.has(board) && !isBlank(board))) {
    show();
    showSearching();
  }
  attempt(request);
}
