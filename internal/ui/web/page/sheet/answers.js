// The card of each puzzle of a sheet: its answer, the explanation and the confidence, and below them the program.

import { fill, find, h } from "../dom.js";
import { confidenceLine, isSure, pickOf, reasonList } from "../result/verdict.js";
import { counted, formNames, inPageWords } from "../task/words.js";
import { begin } from "../task/work.js";
import { removePuzzle, setForm } from "./corrections.js";
import { choicesOf, labelOf } from "./layout.js";
import { select, selection } from "./pages.js";
import { forget, resultOf } from "./solving.js";

/**
 * Returns the number that is printed by a puzzle, or else its place in reading order.
 * @param {SheetPage} page
 * @param {SheetPuzzle} puzzle
 */
export const numberOf = (page, puzzle) => puzzle.number || String(page.puzzles.indexOf(puzzle) + 1);

/**
 * Returns a puzzle's answer, if it has one yet.
 * @param {SheetPuzzle} puzzle
 */
export function answerOf(puzzle) {
  const { task, outcome } = resultOf(puzzle) ?? {};
  if (!outcome?.result) return undefined;
  const [verdict, pick] = [outcome.result.answers[0], pickOf(outcome, 0)];
  const picture = pick === undefined ? outcome.answers[0]?.picture : task?.test[0].choices?.[pick];
  return { verdict, pick, sure: isSure(verdict, outcome.result), panel: choicesOf(puzzle)[pick ?? -1], picture: typeof picture === "string" ? picture : undefined };
}

/** @param {SheetPuzzle} puzzle */
function headingOf(puzzle) {
  const answer = answerOf(puzzle);
  if (!answer) return { tone: "muted", title: resultOf(puzzle) ? "No answer yet" : "Solving…" };
  if (answer.pick === undefined) return answer.sure ? { tone: "good", title: "As drawn" } : { tone: "unsure", title: "Not sure" };
  const label = labelOf(puzzle, answer.pick);
  return answer.sure ? { tone: "good", title: label } : { tone: "unsure", title: `Not sure: perhaps ${label.replace(/^[CF]/, (letter) => letter.toLowerCase())}` };
}

/**
 * @param {SheetPage} page
 * @param {SheetPuzzle} puzzle
 * @param {number} index
 * @param {() => void} refresh
 */
function card(page, puzzle, index, refresh) {
  const [id, number, { key }] = [`found-${index}`, numberOf(page, puzzle), puzzle];
  const [{ task, outcome, problem, temporary } = {}, answer, { tone, title }] = [resultOf(puzzle), answerOf(puzzle), headingOf(puzzle)];
  const active = puzzle.id === selection.puzzle;
  const form = h("select", { id: `${id}-form`, "aria-label": `Form of puzzle ${number}` },
    ...Object.entries(formNames).map(([value, name]) => h("option", { value, selected: value === puzzle.form }, name)));
  form.addEventListener("change", () => setForm(puzzle.id, /** @type {Form} */ (form.value)));
  const show = () => {
    select(puzzle.id, "");
    document.getElementById(`panel-${puzzle.panels[0]?.id}`)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  };
  const retry = () => {
    forget(puzzle);
    refresh();
  };
  const remove = () => {
    removePuzzle(puzzle);
    find("button", "puzzle-add").focus();
  };
  const edit = task && (() => begin({ name: `${page.name}, puzzle ${number}`, world: "", task }));
  /** @type {(key: string, text: string, click?: () => void) => HTMLElement | undefined} */
  const button = (key, text, click) => click && h("button", { class: "small", id: `${id}-${key}`, "aria-label": `${text}: puzzle ${number}`, click }, text);

  return h("article", { class: active ? "card found active" : "card found", id },
    h("h3", {}, h("button", { id: `${id}-show`, "aria-expanded": String(active), click: show },
      h("span", { class: "number" }, number), h("span", { class: tone }, title), answer?.picture && h("img", { src: answer.picture, alt: "" }))),
    problem && h("p", {}, inPageWords(problem)),
    answer && h("p", { class: "explanation" }, answer.verdict.explanation),
    answer?.picture && confidenceLine(answer.verdict.confidence, answer.sure),
    answer && key !== undefined && (answer.pick === key ? h("p", { class: "truth good" }, "✓ Right, by the file's key.")
      : h("p", { class: "truth bad" }, `✗ Wrong: the file's key says ${labelOf(puzzle, key)}.`)),
    active && answer && reasonList(answer.verdict, (choice) => labelOf(puzzle, choice)),
    active && outcome?.result?.program && h("p", { class: "program muted" }, "Program: ", h("code", {}, outcome.result.program.join(" "))),
    h("div", { class: "group" }, form, button("edit", "Open in the editor", edit), button("retry", "Solve again", temporary ? retry : undefined), button("remove", "Remove", remove)));
}

/**
 * @param {SheetPage} page
 * @param {() => void} refresh shows the page again, and solves what has no result
 */
export function showCards(page, refresh) {
  const waiting = page.puzzles.filter((puzzle) => !resultOf(puzzle)).length;
  fill(find("div", "sheet-status"),
    h("h2", {}, page.puzzles.length ? counted(page.puzzles.length, "puzzle") + (waiting ? ", solving…" : "") : "No puzzle was found"),
    !page.puzzles.length && page.summary && h("p", { class: "muted" }, `The page shows ${page.summary}.`),
    !page.puzzles.length && h("p", { class: "muted" }, page.strays.length
      ? "Press “Add puzzle” to make one of the grey panels, and then correct their roles."
      : "Draw a box round each figure, or press “Add panel”."));
  fill(find("div", "sheet-answers"), ...page.puzzles.map((puzzle, index) => card(page, puzzle, index, refresh)));
}
