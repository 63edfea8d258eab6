// A board that is a list of objects.

import { arrows, clamp, fill, h, isShortcut } from "../dom.js";
import { iconOf } from "../server.js";
import { describeObject } from "../task/words.js";
import { tool } from "./tools.js";

/**
 * @param {BoardObject[]} objects
 * @param {number} x
 * @param {number} y
 */
function inCell(objects, x, y) {
  return objects.filter((object) => object.x === x && object.y === y);
}

/**
 * @param {BoardObject[]} objects
 * @param {Look} look
 */
function icons(objects, look) {
  const images = objects.map((object) => h("img", { src: iconOf(look.scene ? object : { shape: object.shape }, look.world), alt: "", draggable: "false" }));
  // Colours are also written out, for those who cannot tell them apart.
  const colours = look.scene ? objects.flatMap((object) => object.colour ?? []) : [];
  return [...images, colours.length > 0 && h("small", {}, [...new Set(colours)].join(" "))];
}

/**
 * @template T
 * @param {number} length
 * @param {(i: number) => T} make
 */
function times(length, make) {
  return Array.from({ length }, (_, i) => make(i));
}

/**
 * @param {BoardObject[]} objects
 * @param {Look} look
 */
export function listView(objects, look) {
  const rows = times(look.rows, (y) =>
    h("span", { class: "row" }, ...times(look.columns, (x) => h("span", { class: "cell" }, ...icons(inCell(objects, x, y), look)))));
  const board = h("span", { class: "board list" }, ...rows);
  board.style.width = `${100 * Math.min(1, look.columns / look.rows)}%`; // no taller than a square
  return board;
}

/**
 * @param {string} id
 * @param {string} name
 * @param {Look} look
 * @param {(objects: BoardObject[]) => void} commit
 * @returns {Editor<BoardObject[]>}
 */
export function listEditor(id, name, look, commit) {
  /** @type {BoardObject[]} */
  let objects = [];

  /**
   * Puts a shape in a cell, or takes it away if it is there.
   * @param {number} x
   * @param {number} y
   * @param {string} shape
   * @param {boolean} shares whether the cell's other objects stay
   */
  function place(x, y, shape, shares) {
    /** @type {BoardObject} */
    const placed = JSON.parse(JSON.stringify({ shape, x, y, ...(look.scene && tool.traits) })); // without undefined traits
    const here = inCell(objects, x, y);
    const same = here.filter((object) => describeObject(object) === describeObject(placed));
    const gone = shape && (shares || same.length) ? same : here;
    const added = shape && !same.length ? [placed] : [];
    if (gone.length + added.length) commit([...objects.filter((object) => !gone.includes(object)), ...added]);
  }

  const cells = times(look.rows, (y) => times(look.columns, (x) => {
    const cell = h("button", { class: "cell", id: `${id}-${x}-${y}`, role: "gridcell", tabindex: x + y ? -1 : 0 });
    cell.addEventListener("click", (event) => place(x, y, tool.shape, event.shiftKey));
    cell.addEventListener("focus", () => cells.flat().forEach((other) => (other.tabIndex = other === cell ? 0 : -1)));
    cell.addEventListener("keydown", (event) => {
      if (isShortcut(event)) return;
      const arrow = arrows[event.key];
      if (arrow) {
        cells[clamp(y + arrow[1], 0, look.rows - 1)][clamp(x + arrow[0], 0, look.columns - 1)].focus();
      } else if (event.key === "Delete" || event.key === "Backspace") {
        place(x, y, "", false);
      } else {
        return;
      }
      event.preventDefault();
    });
    return cell;
  }));

  return {
    element: h("div", { class: "board list", role: "grid", "aria-label": name }, ...cells.map((row) => h("div", { class: "row", role: "row" }, ...row))),
    show(board) {
      objects = board;
      cells.forEach((row, y) => row.forEach((cell, x) => {
        const here = inCell(objects, x, y);
        const label = `${here.map(describeObject).join(" and ") || "empty"} at (${x}, ${y})`;
        if (label === cell.title) return;
        cell.title = cell.ariaLabel = label;
        fill(cell, ...icons(here, look));
      }));
    },
  };
}
