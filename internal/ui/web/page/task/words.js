// The page's words for boards and their places.

import { isGrid } from "./task.js";

export const formNames = { analogy: "Analogy", matrix: "Matrix", series: "Series", odd: "Odd one out" };

/** @param {Place} place */
export function idOf({ role, index, part }) {
  return [role, index, part].filter((word) => word !== undefined).join("-");
}

/**
 * @param {Form} form
 * @param {number} choice
 */
export function choiceName(form, choice) {
  return `${form === "odd" ? "Figure" : "Choice"} ${choice + 1}`;
}

/**
 * @param {Form} form
 * @param {Place} place
 */
export function nameOf(form, { role, index, part = 0 }) {
  switch (role) {
    case "before": case "after": return `Example ${index + 1}, ${role}`;
    case "query": return `Query ${index + 1}`;
    case "cell": return form === "series" ? `Figure ${part + 1}` : `Row ${index + 1}, column ${part + 1}`;
    case "choice": return form === "analogy" ? `Query ${index + 1}, choice ${part + 1}` : choiceName(form, part);
    case "truth": return form === "analogy" ? `Query ${index + 1}, right answer` : "Right answer";
  }
}

/**
 * Rewrites a server's message in the page's terms: "train[0].input" becomes "Example 1, before".
 * @param {string} message
 * @param {number[]} [examples] the index on the page of each example that the server was sent
 */
export function inPageWords(message, examples = []) {
  /** @param {string | number} sent */
  const onPage = (sent) => examples[Number(sent)] ?? Number(sent);
  return message.replace(/^task: /, "")
    .replace(/\bexample (\d+)/g, (_, number) => `example ${onPage(number - 1) + 1}`)
    .replace(/train\[(\d+)\]\.(input|output)/, (_, index, key) => nameOf("analogy", { role: key === "input" ? "before" : "after", index: onPage(index) }))
    .replace(/test\[(\d+)\]\.(input|output|choices\[(\d+)\])/, (_, index, key, choice) =>
      nameOf("analogy", { role: choice ? "choice" : key === "input" ? "query" : "truth", index: Number(index), part: Number(choice) }))
    .replace(/^matrix\[(\d+)\]\[(\d+)\]/, (_, y, x) => nameOf("matrix", { role: "cell", index: Number(y), part: Number(x) }))
    .replace(/^(series|odd|choices)\[(\d+)\]/, (_, list, index) => choiceName(list === "choices" ? "matrix" : "odd", Number(index)));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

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
