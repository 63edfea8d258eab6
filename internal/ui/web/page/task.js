// Tasks and their boards. Nothing here changes its arguments.

/** @param {Board} board @returns {board is Grid} */
export function isGrid(board) {
  return typeof board !== "string" && Array.isArray(board[0]);
}

/** @param {Board} board @returns {board is BoardObject[]} */
export function isList(board) {
  return typeof board !== "string" && !isGrid(board);
}

/** @param {Board} board */
export function kindOf(board) {
  return typeof board === "string" ? "picture" : isGrid(board) ? "grid" : "list";
}

/** @param {BoardObject} object */
export function hasTraits(object) {
  return Object.keys(object).some((key) => !["shape", "x", "y"].includes(key));
}

/** A white sheet to sketch on. */
export const blankSheet = (() => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 300, height: 300 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  return canvas.toDataURL();
})();

/**
 * Returns an empty board of the same kind.
 * @param {Board} board
 * @returns {Board}
 */
export function blankLike(board) {
  return typeof board === "string" ? blankSheet : isGrid(board) ? board.map((row) => row.map(() => 0)) : [];
}

/** @param {Board} board */
export function isBlank(board) {
  return JSON.stringify(board) === JSON.stringify(blankLike(board));
}

/**
 * Returns the places of a task's boards, in the order in which the server lists their readings.
 * @param {Task} task
 * @returns {Place[]}
 */
export function placesOf(task) {
  /** @type {Place[]} */
  const places = [];
  task.train.forEach((_, index) => places.push({ role: "before", index }, { role: "after", index }));
  task.test.forEach((query, index) => {
    places.push({ role: "query", index });
    query.choices?.forEach((_, choice) => places.push({ role: "choice", index, choice }));
  });
  return places;
}

/** @param {Task} task */
export function boardsOf(task) {
  return placesOf(task).map((place) => boardAt(task, place));
}

/**
 * @param {Task} task
 * @param {Place} place
 * @returns {Board}
 */
export function boardAt(task, { role, index, choice = 0 }) {
  switch (role) {
    case "before": return task.train[index].input;
    case "after": return task.train[index].output;
    case "query": return task.test[index].input;
    case "choice": return task.test[index].choices?.[choice] ?? [];
  }
}

/**
 * Returns the task with another board at a place. Changing a query drops its true answer.
 * @param {Task} task
 * @param {Place} place
 * @param {Board} board
 * @returns {Task}
 */
export function withBoard(task, { role, index, choice = 0 }, board) {
  if (role === "before" || role === "after") {
    const example = { ...task.train[index], [role === "before" ? "input" : "output"]: board };
    return { ...task, train: task.train.with(index, example) };
  }
  const { input, choices } = task.test[index];
  const query = role === "query" ? { input: board, choices } : { input, choices: choices?.with(choice, board) };
  return { ...task, test: task.test.with(index, query) };
}

/** @param {Place} place */
export function idOf({ role, index, choice }) {
  return [role, index, choice].filter((part) => part !== undefined).join("-");
}

/** @param {Place} place */
export function nameOf({ role, index, choice = 0 }) {
  if (role === "before" || role === "after") return `Example ${index + 1}, ${role}`;
  return role === "query" ? `Query ${index + 1}` : `Query ${index + 1}, choice ${choice + 1}`;
}

/**
 * Rewrites a server's message in the page's terms: "train[0].input" becomes "Example 1, before".
 * @param {string} message
 */
export function inPageWords(message) {
  return message.replace(/^task: /, "").replace(/(train|test)\[(\d+)\]\.(input|output|choices\[(\d+)\])/, (_, list, index, key, choice) => {
    const role = list === "train" ? (key === "input" ? "before" : "after") : choice ? "choice" : "query";
    return nameOf({ role, index: Number(index), choice: Number(choice) });
  });
}

/**
 * Says what an object is, without its cell.
 * @param {BoardObject} object
 */
export function describeObject({ shape, colour, count = 1, mirrored, turn, scale, stretch }) {
  const name = [count > 1 && `${count} ×`, colour, shape].filter(Boolean).join(" ");
  const traits = [mirrored && "mirrored", turn && `turned ${turn}°`, scale && `scaled ×${scale}`, stretch && `stretched ×${stretch}`];
  return [name, ...traits].filter(Boolean).join(", ");
}

/**
 * Says what a board holds, for those who cannot see it.
 * @param {Board} board
 */
export function describe(board) {
  if (typeof board === "string") return "a picture";
  if (isGrid(board)) return `${board[0].length} by ${board.length} grid: ${board.map((row) => row.join(" ")).join("; ")}`;
  return board.map((object) => `${describeObject(object)} at (${object.x}, ${object.y})`).join("; ") || "nothing";
}
