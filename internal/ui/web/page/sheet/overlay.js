// The boxes on the page's picture, which show the panels and the answers.

import { find, h } from "../dom.js";
import { answerOf, numberOf } from "./answers.js";
import { panelsOf } from "./corrections.js";
import { choicesOf, labelOf } from "./layout.js";
import { select, selection } from "./pages.js";

/**
 * @param {HTMLElement} element
 * @param {SheetPage} page
 * @param {Box} box
 */
export function place(element, { width, height }, box) {
  const [left, top, wide, high] = box.map((length, i) => `${(100 * length) / (i % 2 ? height : width)}%`);
  Object.assign(element.style, { left, top, width: wide, height: high });
}

/**
 * Returns a panel's name, and the short form that its box shows.
 * @param {Panel} panel
 * @param {SheetPuzzle} puzzle
 */
function namesOf(panel, puzzle) {
  const choice = choicesOf(puzzle).indexOf(panel);
  if (choice >= 0) return [panel.label ? `Choice ${labelOf(puzzle, choice)}` : labelOf(puzzle, choice), panel.label || String(choice + 1)];
  if (panel.role === "missing") return ["The missing figure", ""];
  const figure = puzzle.panels.filter(({ role }) => role === "figure").indexOf(panel);
  return [`Figure ${figure + 1}`, ""];
}

/**
 * @param {SheetPage} page
 * @param {{ panel: Panel, puzzle?: SheetPuzzle }} found
 */
function panelBox(page, { panel, puzzle }) {
  const answer = puzzle && answerOf(puzzle);
  const [name, tag] = puzzle ? namesOf(panel, puzzle) : ["An unused panel", ""];
  const chosen = answer?.panel === panel;
  const role = !puzzle ? "unused" : choicesOf(puzzle).includes(panel) ? "choice" : panel.role;
  const label = [puzzle && `Puzzle ${numberOf(page, puzzle)}`, name, chosen && (answer.sure ? "the answer" : "a guess")].filter(Boolean).join(", ");
  const choose = () => select(puzzle?.id ?? selection.puzzle, panel.id);
  const box = h("button", { id: `panel-${panel.id}`, class: `panel ${role}`, "aria-label": label, "aria-describedby": "panel-keys", title: label, focus: choose, click: choose },
    panel.role === "missing" && answer?.picture && h("img", { src: answer.picture, alt: "", draggable: "false" }),
    puzzle?.panels[0] === panel && h("span", { class: "number" }, numberOf(page, puzzle)),
    !!tag && h("span", { class: "tag" }, tag + (chosen ? (answer.sure ? " ✓" : " ?") : "")),
    ...["nw", "ne", "sw", "se"].map((corner) => h("span", { class: "handle", "data-corner": corner })));
  box.dataset.panel = panel.id;
  if (chosen) box.classList.add(answer.sure ? "chosen" : "guessed");
  place(box, page, panel.box);
  return box;
}

/** @type {Map<string, { box: HTMLElement, madeFor: unknown[] }>} by the panel's id */
let boxes = new Map();

/**
 * Only boxes that have changed are made anew, so that an answer's arrival does not interrupt a drag.
 * @param {SheetPage} page
 */
export function showOverlay(page) {
  const picture = find("img", "page-picture");
  if (picture.dataset.page !== page.id) Object.assign(picture, { src: page.picture, width: page.width, height: page.height }).dataset.page = page.id;
  const old = boxes;
  boxes = new Map(panelsOf(page).map((found) => {
    const { panel, puzzle } = found;
    const madeFor = [panel, puzzle, puzzle && numberOf(page, puzzle), puzzle && answerOf(puzzle)?.verdict];
    const kept = old.get(panel.id);
    const box = kept?.madeFor.every((part, i) => part === madeFor[i]) ? kept.box : panelBox(page, found);
    box.ariaPressed = String(panel.id === selection.panel);
    return [panel.id, { box, madeFor }];
  }));
  const [layer, wanted] = [find("div", "panels"), [...boxes.values()].map(({ box }) => box)];
  if (wanted.length === layer.children.length && wanted.every((box, i) => box === layer.children[i])) return;
  const hadFocus = layer.contains(document.activeElement);
  layer.replaceChildren(...wanted);
  if (hadFocus) boxes.get(selection.panel)?.box.focus({ preventScroll: true });
}
