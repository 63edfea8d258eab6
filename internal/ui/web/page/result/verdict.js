// What is said of one answer, in the editor and on a sheet: why, how sure, and whether it is right.

import { h } from "../dom.js";
import { percent } from "../task/words.js";

// Below this confidence, an answer is more likely wrong than right.
const likely = 0.5;

/**
 * Reports whether an answer is more than a guess. A choice that no program gives never is.
 * @param {Verdict} verdict
 * @param {Result} result
 */
export function isSure({ choice, guess, choices, confidence }, result) {
  return result.status === "solved" && guess === undefined && confidence >= likely && (choice === undefined || Boolean(choices?.[choice].program));
}

/**
 * Returns the choice that an outcome gives for a question, even as a guess.
 * @param {Outcome | undefined} outcome
 * @param {number} index
 */
export function pickOf(outcome, index) {
  const verdict = outcome?.result?.answers[index];
  const pick = verdict?.choice ?? verdict?.guess ?? outcome?.picks?.[index];
  return pick === -1 ? undefined : pick;
}

/**
 * Reports whether an answer is the right one, or undefined if the question does not have that.
 * @param {Question} question
 * @param {Outcome} outcome
 * @param {number} index
 */
export function isRight({ choice, output }, outcome, index) {
  const answer = outcome.answers[index];
  if (choice !== undefined) return pickOf(outcome, index) === choice;
  if (output === undefined) return undefined;
  return answer?.grid ? JSON.stringify(answer.grid) === JSON.stringify(output) : Boolean(answer?.right);
}

/**
 * @param {number} confidence
 * @param {boolean} sure
 */
export function confidenceLine(confidence, sure) {
  const bar = h("span", { class: `bar ${sure ? "good" : "unsure"}`, "aria-hidden": "true" });
  bar.style.setProperty("--share", percent(confidence));
  const title = "How often an answer like this one is right";
  return h("p", { class: "confidence", title }, bar, `${percent(Math.min(confidence, 0.99))} sure`);
}

/**
 * Lists why the other choices were rejected. Those with one reason share a line.
 * @param {Verdict} verdict
 * @param {(choice: number) => string} name
 */
export function reasonList({ choices = [] }, name) {
  const reasons = new Set(choices.flatMap(({ reason }) => reason || []));
  const items = [...reasons].map((shared) => {
    const names = choices.flatMap(({ reason }, i) => (reason === shared ? name(i) : []));
    if (names.length === 1) return h("li", {}, h("b", {}, names[0]), " ", shared);
    // "Choice 1, Choice 3" becomes "Choices 1, 3".
    const list = names.join(", ").replace(/^(\w+) /, "$1s ").replace(/, [A-Z][a-z]+ (?=\d)/g, ", ");
    return h("li", {}, h("b", {}, list), " ", shared.replace(/^It /, "Each "));
  });
  return items.length > 0 && h("div", { class: "reasons" }, h("h3", {}, "Why not the others"), h("ul", {}, ...items));
}
