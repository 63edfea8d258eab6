// The cards in which the task is edited. They are rebuilt only when the number or kinds of boards change, so that
// an ordinary edit does not interrupt a stroke or move the focus.

import { fill, find } from "../dom.js";
import { boardsOf, isGrid, kindOf, placesOf } from "../task/task.js";
import { lookOf } from "../task/work.js";
import { analogySections } from "./analogy.js";
import { puzzleCard } from "./puzzle.js";

/** @type {import("./figure.js").Building} */
let building;
let builtFor = ""; // describes the boards that the present cards were built for

/** @param {Work} work its boards decide the CSS classes that size them */
function sizeBoards(work) {
  const boards = boardsOf(work.task);
  const grids = boards.filter(isGrid);
  const { classList } = find("div", "task");
  classList.toggle("pictures", boards.some((board) => typeof board === "string"));
  classList.toggle("wide", lookOf(work).columns > 3);
  classList.toggle("grids", grids.length > 0);
  classList.toggle("small", grids.every((grid) => Math.max(grid.length, grid[0].length) <= 11));
  classList.toggle("long", grids.some((grid) => grid[0].length > Math.max(20, 3 * grid.length)));
}

/**
 * @param {Work} work
 * @returns {boolean} whether the cards are new, and so show no outcome
 */
export function showEditor(work) {
  const { task } = work;
  const wanted = JSON.stringify([task.form, placesOf(task), boardsOf(task).map(kindOf), lookOf(work)]);
  const rebuilt = wanted !== builtFor;
  if (rebuilt) {
    [builtFor, building] = [wanted, { work, updates: [] }];
    fill(find("div", "boards"), ...(task.form === "analogy" ? analogySections(building) : [puzzleCard(building)]));
  }
  for (const update of building.updates) update(task);
  sizeBoards(work);
  find("span", "task-name").textContent = work.name || "New task";
  return rebuilt;
}
