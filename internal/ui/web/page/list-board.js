// A board that is a list of objects.

import { arrows, clamp, fill, h, isShortcut } from "./dom.js";
import { iconOf } from "./server.js";
import { describeThing } from "./task.js";
import { tool } from "./tools.js";

/**
 * @param {Thing[]} things
 * @param {number} x
 * @param {number} y
 */
function inCell(things, x, y) {
  return things.filter((thing) => thing.x === x && thing.y === y);
}

/**
 * @param {Thing[]} things
 * @param {Look} look
 */
function icons(things, look) {
  const images = things.map((thing) => h("img", { src: iconOf(look.scene ? thing : { shape: thing.shape }, look.world), alt: "", draggable: "false" }));
  // Colours are named, so that none has to be told from another.
  const colours = look.scene ? things.flatMap((thing) => thing.colour ?? []) : [];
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
 * @param {Thing[]} things
 * @param {Look} look
 */
export function listView(things, look) {
  const rows = times(look.rows, (y) =>
    h("span", { class: "row" }, ...times(look.columns, (x) => h("span", { class: "cell" }, ...icons(inCell(things, x, y), look)))));
  return h("span", { class: "board list" }, ...rows);
}

/**
 * @param {string} id
 * @param {string} name
 * @param {Look} look
 * @param {(things: Thing[]) => void} commit
 * @returns {Editor<Thing[]>}
 */
export function listEditor(id, name, look, commit) {
  /** @type {Thing[]} */
  let things = [];

  /**
   * Puts a shape in a cell, or takes it away if it is there.
   * @param {number} x
   * @param {number} y
   * @param {string} shape
   * @param {boolean} shares whether the cell's other objects stay
   */
  function place(x, y, shape, shares) {
    /** @type {Thing} */
    const placed = JSON.parse(JSON.stringify({ shape, x, y, ...(look.scene && tool.traits) })); // without undefined traits
    const here = inCell(things, x, y);
    const same = here.filter((thing) => describeThing(thing) === describeThing(placed));
    const gone = shape && (shares || same.length) ? same : here;
    const added = shape && !same.length ? [placed] : [];
    if (gone.length + added.length) commit([...things.filter((thing) => !gone.includes(thing)), ...added]);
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
      things = board;
      cells.forEach((row, y) => row.forEach((cell, x) => {
        const here = inCell(things, x, y);
        const label = `${here.map(describeThing).join(" and ") || "empty"} at (${x}, ${y})`;
        if (label === cell.title) return;
        cell.title = cell.ariaLabel = label;
        fill(cell, ...icons(here, look));
      }));
    },
  };
}
