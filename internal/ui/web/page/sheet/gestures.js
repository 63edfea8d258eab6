// Drawing, moving, resizing and deleting panels, by pointer and by keyboard. A finger scrolls the page, unless it is
// on the selected panel.

import { arrows, find, isShortcut, speak } from "../dom.js";
import { addPanel, deleteSelected, minSide, moveSelected, onPage, selected } from "./corrections.js";
import { place } from "./overlay.js";
import { currentPage, selection } from "./pages.js";

// A press that moves less than this, in pixels of the screen, is a click.
const slack = 4;
// A key moves a panel or its edge by this share of its width.
const stride = 1 / 20;

const [stage, outline] = [find("div", "page-stage"), find("div", "panel-outline")];

/**
 * The drag under way. Its box is set once it has moved, and its corner is "" for a move.
 * @type {{ x: number, y: number, from: Box, corner: string, adds: boolean, box?: Box } | undefined}
 */
let drag;

/**
 * @param {Box} box
 * @param {string} corner such as "nw", or "" for the whole box
 * @param {number} dx
 * @param {number} dy
 * @returns {Box}
 */
function dragged([left, top, width, height], corner, dx, dy) {
  /** @type {(side: string, by: number) => number} */
  const shift = (side, by) => (!corner || corner.includes(side) ? by : 0);
  const xs = [left + shift("w", dx), left + width + shift("e", dx)];
  const ys = [top + shift("n", dy), top + height + shift("s", dy)];
  return [Math.min(...xs), Math.min(...ys), Math.abs(xs[1] - xs[0]), Math.abs(ys[1] - ys[0])];
}

/** Returns the page's pixels to one of the screen's. */
const scale = () => (currentPage()?.width ?? 0) / stage.getBoundingClientRect().width;

export function focusSelected() {
  document.getElementById(`panel-${selection.panel}`)?.focus();
}

stage.addEventListener("pointerdown", (event) => {
  drag = undefined;
  if (event.button !== 0 || !event.isPrimary || !(event.target instanceof HTMLElement)) return;
  const box = event.target.closest("button");
  if (event.pointerType !== "mouse" && box?.dataset.panel !== selection.panel) return;
  box?.focus({ preventScroll: true });
  const { left, top } = stage.getBoundingClientRect();
  const from = box ? selected()?.panel.box : /** @type {Box} */ ([(event.clientX - left) * scale(), (event.clientY - top) * scale(), 0, 0]);
  if (!from) return;
  drag = { x: event.clientX, y: event.clientY, from, corner: box ? event.target.dataset.corner ?? "" : "se", adds: !box };
  stage.setPointerCapture(event.pointerId);
  event.preventDefault(); // which keeps the focus where it is
});

stage.addEventListener("pointermove", (event) => {
  const page = currentPage();
  if (!drag || !page || !event.isPrimary) return;
  const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
  if (!drag.box && Math.hypot(dx, dy) < slack) return;
  drag.box = dragged(drag.from, drag.corner, dx * scale(), dy * scale());
  outline.hidden = false;
  place(outline, page, onPage(page, drag.box));
});

for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
  stage.addEventListener(type, () => {
    const { box, adds } = drag ?? {};
    [drag, outline.hidden] = [undefined, true];
    if (!box || type === "pointercancel" || adds && Math.min(box[2], box[3]) < minSide) return;
    (adds ? addPanel : moveSelected)(box);
    focusSelected();
  });
}

stage.addEventListener("keydown", (event) => {
  const [panel, arrow] = [selected()?.panel, arrows[event.key]];
  if (!panel || isShortcut(event)) return;
  if (arrow) {
    const step = Math.max(1, Math.round(stride * panel.box[2]));
    moveSelected(dragged(panel.box, event.shiftKey ? "se" : "", step * arrow[0], step * arrow[1]), `keys ${panel.id}`);
    const [left, top, width, height] = selected()?.panel.box ?? [];
    speak(`${width} by ${height}, at ${left}, ${top}`);
  } else if (event.key === "Delete" || event.key === "Backspace") {
    deleteSelected();
    find("button", "panel-add").focus({ preventScroll: true });
    speak("Deleted the panel");
  } else {
    return;
  }
  event.preventDefault();
});
