// Changing the number of rows and columns of a grid or a matrix.

/**
 * For each table that was made by resizing or edited since, all the cells that it has had.
 * @type {WeakMap<unknown[][], unknown[][]>}
 */
const widest = new WeakMap();

/**
 * Returns a table in another size. Cells that an earlier shrinking cut off come back.
 * @template Cell
 * @param {Cell[][]} table
 * @param {number} columns
 * @param {number} rows
 * @param {Cell} blank fills new cells
 */
export function resized(table, columns, rows, blank) {
  const old = /** @type {Cell[][]} */ (widest.get(table) ?? table);
  /** @param {number} width @param {number} height */
  const make = (width, height) => Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => table[y]?.[x] ?? old[y]?.[x] ?? blank));
  const result = make(columns, rows);
  widest.set(result, make(Math.max(columns, old[0].length), Math.max(rows, old.length)));
  return result;
}

/**
 * Returns an edited table, which can then get back what was cut off the original.
 * @template Cell
 * @param {Cell[][]} original
 * @param {Cell[][]} table
 */
export function edited(original, table) {
  const old = widest.get(original);
  if (old) widest.set(table, old);
  return table;
}
