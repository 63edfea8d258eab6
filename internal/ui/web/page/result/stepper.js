// Steps through a program, showing the machine's input, memory and output after each step.

import { arrows, clamp, enable, fill, find, h, onClicks, option } from "../dom.js";
import { blankView, view } from "../editor/view.js";
import { current, lookOf } from "../task/work.js";

const sets = /** @type {const} */ (["input", "memory", "output"]);
const chooser = find("select", "step-query");

/** @type {(Frame[] | undefined)[]} the frames of each query */
let traces = [];
let step = 0;
let shownProgram = "";

const frames = () => traces[chooser.selectedIndex] ?? [];

/** @param {number} wanted */
function go(wanted) {
  const trace = frames();
  if (!trace.length) return;
  const look = lookOf(current());
  step = clamp(wanted, 0, trace.length - 1);
  find("div", "steps").querySelectorAll("input")[step].checked = true;
  find("span", "step-count").textContent = step ? `${step} of ${trace.length - 1}` : "At the start";
  enable(find("button", "step-back"), step > 0);
  enable(find("button", "step-on"), step < trace.length - 1);
  fill(find("div", "machine"), ...sets.map((set) => {
    const picture = trace.slice(0, step + 1).findLast((frame) => frame[set] !== undefined)?.[set];
    const changed = step > 0 && trace[step][set] !== undefined;
    return h("figure", { class: changed && "marked" },
      h("figcaption", {}, set[0].toUpperCase() + set.slice(1) + (changed ? ", changed" : "")),
      picture ? view(picture, look, `The ${set} after step ${step}`) : blankView("empty"));
  }));
}

function list() {
  const names = frames().map((frame) => frame.primitive || "start");
  fill(find("div", "steps"), ...names.map((name, i) =>
    option("step", `${i}: ${name}`, h("span", {}, name.length > 40 ? `${name.slice(0, 40)}…` : name), false, () => go(i))));
  // If an edit did not change the program, stay on the same step.
  go(names.join() === shownProgram ? step : 0);
  shownProgram = names.join();
}

/** @param {Outcome} [outcome] the outcome whose steps the server is about to send */
export function expectSteps(outcome) {
  const answers = outcome?.answers ?? [];
  traces = [];
  if (!answers.some(Boolean)) find("section", "stepper").hidden = true;
  if (chooser.length !== answers.length) fill(chooser, ...answers.map((_, i) => h("option", {}, `Query ${i + 1}`)));
  chooser.hidden = answers.length < 2;
}

/**
 * @param {number} query
 * @param {Frame[]} trace
 */
export function showSteps(query, trace) {
  traces[query] = trace;
  if (query !== chooser.selectedIndex) return;
  // A puzzle's rules only test choices, so they have nothing to show. Its edits do, and start with a reading.
  find("section", "stepper").hidden = current().task.form !== "analogy" && !trace[1]?.primitive.startsWith("read:");
  list();
}

chooser.addEventListener("change", list);
onClicks({ "step-back": () => go(step - 1), "step-on": () => go(step + 1), "step-enlarge": enlarge });
find("div", "machine").addEventListener("click", enlarge);

// The enlarged steps are the same elements, moved into a dialog.
const [dialog, stage] = [find("dialog", "step-dialog"), find("div", "step-stage")];

function enlarge() {
  if (dialog.open) return;
  dialog.append(stage);
  dialog.showModal();
  find("button", "step-on").focus();
}

dialog.addEventListener("close", () => {
  find("section", "stepper").append(stage);
  find("button", "step-enlarge").focus();
});
dialog.addEventListener("keydown", (event) => {
  if (event.target instanceof HTMLButtonElement) go(step + (arrows[event.key]?.[0] ?? 0));
});
