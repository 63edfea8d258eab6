// The program, which the user may change and run in place of a search.

import { fill, find, h } from "../dom.js";
import { setup } from "../server.js";
import { commit, current, setDraft, watch, worldOf } from "../task/work.js";

const field = find("textarea", "program");

/** The world that the displayed program ran in. */
let world = "";
/** The program that the last search found. */
let found = "";

function showText() {
  const { draft, program } = current();
  const text = draft ?? program?.text ?? found;
  if (field.value !== text) field.value = text;
  Object.assign(find("button", "search"), { hidden: !program && draft === undefined, textContent: program ? "Go back to searching" : "Discard changes" });
}

/** @param {string} primitive */
function insert(primitive) {
  const before = field.value.slice(0, field.selectionStart);
  field.setRangeText(`${/\S$/.test(before) ? " " : ""}${primitive} `, field.selectionStart, field.selectionEnd, "end");
  setDraft(field.value);
}

/**
 * @param {Work} work
 * @param {Outcome} [outcome]
 */
export function showProgram(work, outcome) {
  const result = outcome?.result;
  found = result ? (result.program ?? outcome?.answers[0]?.program ?? []).join(" ") : "";
  showText();

  const was = world;
  world = work.world || (work.program?.world ?? setup.worlds.find(({ name }) => name === result?.world)?.id ?? "");
  const primitives = worldOf(world)?.primitives ?? [];
  find("details", "primitives-box").hidden = !primitives.length || work.task.form !== "analogy";
  if (world !== was) fill(find("div", "primitives"), ...[...primitives, "out", "reset"].map((name) => h("button", { click: () => insert(name) }, name)));
}

/** @param {string} text a program to run, or "" to go back to searching */
function run(text) {
  commit({ ...current(), draft: undefined, program: text.trim() ? { text, world } : undefined });
}

watch(showText);
field.addEventListener("input", () => setDraft(field.value));
field.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  run(field.value);
});
find("form", "program-form").addEventListener("submit", (event) => {
  event.preventDefault();
  run(field.value);
});
find("button", "search").addEventListener("click", () => {
  run("");
  find("button", "run").focus();
});
