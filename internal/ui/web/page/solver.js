// Solving as the task is edited. Each edit cancels the request before it.

import { showAnswers } from "./answers.js";
import { find, messageOf } from "./dom.js";
import { showProgram } from "./program.js";
import { showReadings } from "./reader.js";
import { showRivals } from "./rivals.js";
import { post, Unavailable } from "./server.js";
import { showError, showHint, showSearching, showStatus } from "./status.js";
import { expectSteps, showSteps } from "./stepper.js";
import { boardsOf, inPageWords, isBlank } from "./task.js";

// The time limit of the first request. If that is not enough, its best answer is shown while a second request runs
// with the server's full limit.
const firstTimeout = "1s";
// "Searching…" is shown only after this many milliseconds, so that it does not flicker on quick answers.
const searchingDelay = 300;

let latest = new AbortController();
/** @type {Work | undefined} */
let asked;

/**
 * @param {Work} work
 * @param {Outcome} [outcome]
 */
function show(work, outcome) {
  document.body.classList.remove("busy");
  showAnswers(work, outcome);
  showProgram(work, outcome);
  showRivals(work, outcome);
  showReadings(work, outcome);
  expectSteps(outcome);
}

/**
 * Makes one request and shows what comes of it.
 * @param {Work} work
 * @param {string} timeout
 * @param {AbortSignal} signal
 * @param {() => void} answered
 * @returns {Promise<boolean>} whether more time might help
 */
async function ask(work, timeout, signal, answered) {
  const { task, program } = work;
  const test = task.test.map(({ input, choices }) => ({ input, choices })); // without the true answers
  const body = JSON.stringify({ train: task.train, test, program: program?.text });
  let unfinished = false;
  for await (const { outcome, steps } of post(program ? "run" : "solve", { world: work.world || program?.world || "auto", timeout }, body, signal)) {
    if (outcome) {
      answered();
      unfinished = Boolean(timeout) && outcome.result?.stopped === "time";
      show(work, outcome);
      showStatus(work, outcome, unfinished);
    }
    if (steps) showSteps(steps.query, steps.frames);
  }
  return unfinished;
}

/** @param {Work} work */
async function attempt(work) {
  latest.abort();
  const { signal } = (latest = new AbortController());
  if (!work.program && work.task.train.every(({ input, output }) => isBlank(input) && isBlank(output))) {
    show(work);
    showHint();
    return;
  }
  document.body.classList.add("busy");
  const timer = setTimeout(() => signal.aborted || showSearching(), searchingDelay);
  const answered = () => clearTimeout(timer);
  try {
    if (await ask(work, work.program ? "" : firstTimeout, signal, answered)) await ask(work, "", signal, answered);
  } catch (error) {
    if (signal.aborted) return;
    answered();
    show(work);
    showError(inPageWords(messageOf(error)), error instanceof Unavailable);
  }
}

/** @param {Work} work */
export function solve(work) {
  const was = asked;
  asked = work;
  if (work.task === was?.task && work.world === was.world && work.program === was.program) return;
  // During an edit the last outcome stays on the page, dimmed. Clear it if the task shares no board with the last
  // one.
  const boards = new Set(was && boardsOf(was.task));
  if (!boardsOf(work.task).some((board) => boards.has(board))) {
    show(work);
    showSearching();
  }
  attempt(work);
}

find("button", "retry").addEventListener("click", () => {
  find("button", "run").focus();
  showSearching();
  if (asked) attempt(asked);
});
