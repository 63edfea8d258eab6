// The lines that say how the last solve came out. Each kind of message has a symbol as well as a colour.

import { fill, find, h } from "./dom.js";
import { inPageWords } from "./task.js";

const signs = { good: "✓ ", unsure: "? ", bad: "✗ ", plain: "" };

/**
 * @param {keyof signs} tone
 * @param {string} title
 * @param {...(string | false | undefined)} lines
 */
function say(tone, title, ...lines) {
  find("button", "retry").hidden = true;
  fill(find("div", "status"), h("h2", { class: tone }, signs[tone] + title), ...lines.map((line) => !!line && h("p", { class: "muted" }, line)));
}

export function showHint() {
  say("plain", "Show an example", "Fill in a board before and after a change, and then the query. Or pick a task from the gallery.");
}

export function showSearching() {
  say("plain", "Searching…");
}

/**
 * @param {string} message
 * @param {boolean} temporary whether the error lies with the server, so that trying again may help
 */
export function showError(message, temporary) {
  say("bad", temporary ? "No answer came" : "This cannot be run", message);
  find("button", "retry").hidden = !temporary;
}

/** @param {Result} result */
function effort({ world, seconds }) {
  const time = seconds < 1 ? `${(1000 * seconds).toFixed(seconds < 0.01 ? 1 : 0)}\u00a0ms` : `${seconds.toFixed(1)}\u00a0s`;
  return `in the ${world} world, in ${time}`;
}

/** @param {Check[]} checks */
function showChecks(checks) {
  const fitting = checks.filter((check) => check.fits).length;
  if (fitting === checks.length) say("good", "Your program fits every example");
  else say("bad", `Your program fits ${fitting} of ${checks.length} examples`, "What it draws is under each example that it misses.");
}

/**
 * @param {Work} work
 * @param {Outcome} outcome
 * @param {boolean} unfinished whether the search goes on
 */
export function showStatus(work, { result, answers, checks = [] }, unfinished) {
  if (!result) return showChecks(checks);
  const doubts = result.doubts?.map((doubt) => `Doubt: ${inPageWords(doubt)}`) ?? [];
  const found = `Found ${result.shortest ? "a shortest" : "a"} program ${effort(result)}.`;
  const nearest = result.nearest && "The answer is a guess, from the program that came nearest.";
  if (unfinished && result.status === "solved") {
    say("plain", "A program fits. Still searching…", "There may be a shorter one, or a rival.");
  } else if (unfinished) {
    say("plain", "No program yet. Still searching…", nearest);
  } else if (result.status !== "solved") {
    const title = result.status === "timeout" ? "No program was found in time" : "No program fits";
    const why = result.unexplained && `Why: ${result.unexplained.message}`;
    const forced = work.world === "paper" && "The paper world only shifts, flips and converts, all shapes alike. The scene world does more.";
    say("bad", title, why, nearest, `Searched ${effort(result)}.`, forced);
  } else if (result.answers.every((verdict) => verdict.determined)) {
    say("good", "Solved", found, "The examples determine the answer.", ...doubts);
  } else if (answers.some((answer) => answer?.rival)) {
    say("unsure", "Solved, but not determined", found, "Another program fits too, and answers differently.", ...doubts);
  } else {
    say("good", "Solved", found, "It fits every example, which does not prove its answer the only one.", ...doubts);
  }
}
