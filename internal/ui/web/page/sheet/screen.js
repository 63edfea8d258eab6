// The screen on which sheets are solved: its controls, and the fields of the selected panel.

import { clamp, enable, fill, find, h, onClicks } from "../dom.js";
import { onChosen } from "../files/transfer.js";
import { currentScreen, watchScreen } from "../screens.js";
import { numberOf, showCards } from "./answers.js";
import { addPanel, addPuzzle, deleteSelected, putPanel, selected, startPuzzle } from "./corrections.js";
import { focusSelected } from "./gestures.js";
import { openSheets } from "./load.js";
import { showOverlay } from "./overlay.js";
import { allPages, closePage, currentPage, selection, showPage, watchPages } from "./pages.js";
import { solveNext } from "./solving.js";

const [pager, role, home, label] = [find("select", "page-choice"), find("select", "panel-role"), find("select", "panel-puzzle"), find("input", "panel-label")];

// The widths of the page, as multiples of that which fits the screen.
const zooms = [1, 1.5, 2, 3, 4];
let zoom = 0;

/** @param {SheetPage} page */
function showFields(page) {
  const { panel, puzzle } = selected() ?? {};
  fill(home, ...page.puzzles.map((puzzle) => h("option", { value: puzzle.id }, numberOf(page, puzzle))));
  [role.value, home.value, label.value] = [puzzle && panel ? panel.role : panel ? "unused" : "", puzzle?.id ?? "", panel?.label ?? ""];
  [role.disabled, home.disabled, label.disabled] = [!panel, !puzzle, !puzzle];
  enable(find("button", "panel-delete"), Boolean(panel));
}

function applyFields() {
  const { panel, puzzle } = selected() ?? {};
  if (!panel) return;
  if (role.value === "unused") return putPanel(panel, "");
  // An unused panel joins the puzzle that was last selected, or else starts one.
  const puzzles = currentPage()?.puzzles ?? [];
  const changed = { ...panel, role: /** @type {Panel["role"]} */ (role.value), label: label.value.trim() };
  putPanel(changed, puzzle ? home.value : (puzzles.find(({ id }) => id === selection.puzzle) ?? puzzles.at(-1))?.id ?? addPuzzle());
}

function refresh() {
  const [page, pages] = [currentPage(), allPages()];
  find("section", "sheet-empty").hidden = Boolean(page);
  find("div", "sheet-open").hidden = find("div", "page-controls").hidden = find("button", "sheet-brief").hidden = !page;
  solveNext(currentScreen() === "sheet" ? page : undefined, refresh);
  if (!page) return;
  fill(pager, ...pages.map((other) => h("option", { selected: other === page }, other.name)));
  enable(find("button", "page-previous"), pager.selectedIndex > 0);
  enable(find("button", "page-next"), pager.selectedIndex < pages.length - 1);
  showOverlay(page);
  showFields(page);
  showCards(page, refresh);
}

/** @param {number} by */
function changeZoom(by) {
  zoom = clamp(zoom + by, 0, zooms.length - 1);
  find("div", "page-stage").style.width = `${100 * zooms[zoom]}%`;
  enable(find("button", "zoom-out"), zoom > 0);
  enable(find("button", "zoom-in"), zoom < zooms.length - 1);
  document.getElementById(`panel-${selection.panel}`)?.scrollIntoView({ block: "nearest", inline: "center" });
}

for (const input of ["sheet-files", "sheet-camera"]) {
  onChosen(input, openSheets);
  for (const button of document.querySelectorAll(`[data-chooses=${input}]`)) button.addEventListener("click", () => find("input", input).click());
}
for (const field of [role, home, label]) field.addEventListener("change", applyFields);
pager.addEventListener("change", () => showPage(pager.selectedIndex));
onClicks({
  "page-previous": () => showPage(pager.selectedIndex - 1),
  "page-next": () => showPage(pager.selectedIndex + 1),
  "sheet-brief": () => find("div", "sheet-status").scrollIntoView(),
  "page-close": closePage,
  "zoom-out": () => changeZoom(-1),
  "zoom-in": () => changeZoom(1),
  "puzzle-add": startPuzzle,
  "panel-delete": deleteSelected,
  "panel-add": () => {
    addPanel();
    focusSelected();
  },
});
changeZoom(0);
watchPages(refresh);
watchScreen(refresh);
