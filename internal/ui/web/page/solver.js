// Solving as the task is edited. Each edit cancels the request before it.

import { showAnswers } from "./answers.js";
import { find, messageOf } from "./dom.js";
import { showProgram } from "./program.js";
import { showReadings } from "./reader.js";
import { showRivals } from "./rivals.js";
import { post, Unavailable } from "./server.js";
import { showFault, showHint, showSearching, showStatus } from "./status.js";
import { expectSteps, showSteps } from "./stepper.js";
import { boardsOf, inPageWords, isBlank } from "./task.js";

// A hard task shows its best answer after this long, and then gets all the time that the server allows.
const firstLook = "1s";
// A wait shorter than this, in milliseconds, is not worth a message.
const patience = 300;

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
  const test = task.test.map(({ input, choices }) => ({ input, choices })); // without the truth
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
  const timer = setTimeout(() => signal.aborted || showSearching(), patience);
  const answered = () => clearTimeout(timer);
  try {
    if (await ask(work, work.program ? "" : firstLook, signal, answered)) await ask(work, "", signal, answered);
  } catch (error) {
    if (signal.aborted) return;
    answered();
    show(work);
    showFault(inPageWords(messageOf(error)), error instanceof Unavailable);
  }
}

/** @param {Work} work */
export function solve(work) {
  const was = asked;
  asked = work;
  if (work.task === was?.task && work.world === was.world && work.program === was.program) return;
  // The last outcome stays, dimmed, through an edit. It says nothing about a task with other boards.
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
