// A board that is one of ARC's grids of colours.

import { arrows, clamp, h, isShortcut, numberField, onDrag, speak } from "../dom.js";
import { edited, resized } from "../task/resize.js";
import { palette, tool } from "./tools.js";

const maxSide = 128;
// The sides of a grid's canvas and of a thumbnail's: twice their size on the page, for high-resolution screens.
const [pixels, thumbnailPixels] = [720, 200];

/**
 * Draws a grid with its digit in each cell, so that it can be read without telling colours apart.
 * @param {HTMLCanvasElement} canvas
 * @param {Grid} grid
 * @param {number} side about how many pixels to give the longer side
 * @param {{ x: number, y: number }} [cursor]
 */
function paint(canvas, grid, side, cursor) {
  const [width, height] = [grid[0].length, grid.length];
  const cell = Math.floor(clamp(side / Math.max(width, height), side / 50, side / 6));
  const line = Math.ceil(cell / 30);
  canvas.width = width * cell;
  canvas.height = height * cell;
  canvas.style.width = `${100 * Math.min(1, width / height)}%`;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "#555";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.font = `${Math.round(cell * (cell < 40 ? 0.75 : 0.5))}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  grid.forEach((row, y) => row.forEach((digit, x) => {
    pen.fillStyle = palette[digit][1];
    pen.fillRect(x * cell + line / 2, y * cell + line / 2, cell - line, cell - line);
    pen.fillStyle = digit ? palette[digit][2] : "#777";
    pen.fillText(String(digit), (x + 0.5) * cell, (y + 0.55) * cell);
  }));
  if (!cursor) return;
  for (const [colour, thickness] of /** @type {const} */ ([["#000", 4], ["#fff", 8]])) {
    pen.strokeStyle = colour;
    pen.lineWidth = cell / thickness;
    pen.strokeRect(cursor.x * cell, cursor.y * cell, cell, cell);
  }
}

/** @param {Grid} grid */
const copy = (grid) => grid.map((row) => [...row]);

/**
 * @param {Grid} grid
 * @param {Look} look
 */
export function gridView(grid, { thumbnail }) {
  const canvas = h("canvas", { class: "board" });
  paint(canvas, grid, thumbnail ? thumbnailPixels : pixels);
  return canvas;
}

/**
 * Flood-fills, in place, the region of one colour around a cell.
 * @param {Grid} grid
 * @param {number} x
 * @param {number} y
 * @param {number} colour
 */
function flood(grid, x, y, colour) {
  const old = grid[y][x];
  const cells = old === colour ? [] : [[x, y]];
  for (const [x, y] of cells) {
    if (grid[y]?.[x] !== old) continue;
    grid[y][x] = colour;
    cells.push([x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]);
  }
}

/**
 * @param {string} id
 * @param {string} name
 * @param {(grid: Grid) => void} commit
 * @returns {Editor<Grid> & { size: HTMLElement }}
 */
export function gridEditor(id, name, commit) {
  /** @type {Grid} */
  let shown = [[0]];
  /** The grid with the stroke that is under way. */
  let grid = copy(shown);
  const cursor = { x: 0, y: 0 };
  const canvas = h("canvas", { class: "board", id: `${id}-cells`, tabindex: 0, role: "application", "aria-label": `${name}. Arrows move, and digits paint.` });

  const redraw = () => paint(canvas, grid, pixels, canvas.matches(":focus-visible") ? cursor : undefined);
  const finish = () => {
    if (JSON.stringify(grid) !== JSON.stringify(shown)) commit(edited(shown, copy(grid)));
  };
  /** @param {number} x @param {number} y */
  const moveTo = (x, y) => Object.assign(cursor, { x: clamp(x, 0, grid[0].length - 1), y: clamp(y, 0, grid.length - 1) });
  /** @param {number} colour */
  const paintCursor = (colour) => (tool.floods ? flood(grid, cursor.x, cursor.y, colour) : (grid[cursor.y][cursor.x] = colour));

  onDrag(canvas, (across, down, first) => {
    const [x, y] = [Math.floor(across * grid[0].length), Math.floor(down * grid.length)];
    // A quick stroke skips cells, so those between are painted too.
    const from = first ? { x, y } : { ...cursor };
    const steps = Math.max(Math.abs(x - from.x), Math.abs(y - from.y), 1);
    for (let i = 1; i <= steps; i++) {
      moveTo(Math.round(from.x + ((x - from.x) * i) / steps), Math.round(from.y + ((y - from.y) * i) / steps));
      if (first || !tool.floods) paintCursor(tool.colour);
    }
    redraw();
  }, finish, () => show(shown));

  canvas.addEventListener("focus", redraw);
  canvas.addEventListener("blur", redraw);
  canvas.addEventListener("keydown", (event) => {
    if (isShortcut(event)) return;
    const arrow = arrows[event.key];
    if (arrow) moveTo(cursor.x + arrow[0], cursor.y + arrow[1]);
    else if (/^\d$/.test(event.key)) paintCursor(Number(event.key));
    else if (event.key === " " || event.key === "Enter") paintCursor(tool.colour);
    else if (event.key === "Delete" || event.key === "Backspace") paintCursor(0);
    else return;
    event.preventDefault();
    const digit = grid[cursor.y][cursor.x];
    speak(`${digit} ${palette[digit][0]} at (${cursor.x}, ${cursor.y})`);
    redraw();
    finish();
  });

  /** @param {number} width @param {number} height */
  function resize(width, height) {
    if (width !== shown[0].length || height !== shown.length) commit(resized(shown, width, height, 0));
  }
  const columns = numberField(`${id}-columns`, `${name}: columns`, 1, maxSide, (width) => resize(width, shown.length));
  const rows = numberField(`${id}-rows`, `${name}: rows`, 1, maxSide, (height) => resize(shown[0].length, height));

  /** @param {Grid} board */
  function show(board) {
    shown = board;
    grid = copy(board);
    columns.show(grid[0].length);
    rows.show(grid.length);
    moveTo(cursor.x, cursor.y);
    redraw();
  }

  return { element: canvas, size: h("span", { class: "size muted" }, columns.input, " × ", rows.input), show };
}
