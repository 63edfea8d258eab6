// The tasks that the page can start from: blank ones, and the gallery's.

import { offersIn, tasksIn } from "../files/read.js";
import { analogyOf, blankSheet, puzzleOf } from "./task.js";

/**
 * @param {string} world
 * @param {Board} board
 * @returns {Work}
 */
function blank(world, board) {
  return { name: "", world, task: analogyOf([{ input: board, output: board }], [{ input: board }]) };
}

/** @param {number} count */
const sheets = (count) => Array(count).fill(blankSheet);

/** @type {Record<string, Work>} */
export const blanks = {
  shapes: blank("", []),
  sketch: { ...blank("", blankSheet), sketched: true },
  scene: blank("scene", []),
  grid: blank("", Array(5).fill(Array(5).fill(0))),
  matrix: { name: "", world: "", task: puzzleOf("matrix", [sheets(2), [blankSheet, null]], {}) },
  series: { name: "", world: "", task: puzzleOf("series", [[...sheets(3), null]], {}) },
  odd: { name: "", world: "", task: puzzleOf("odd", [], { choices: sheets(4) }) },
};

/**
 * @param {string} shape
 * @param {number} x
 * @param {number} y
 * @param {Partial<BoardObject>} traits
 * @returns {BoardObject}
 */
const at = (shape, x, y, traits = {}) => ({ shape, x, y, ...traits });

/**
 * @param {string} name
 * @param {string} world
 * @param {[Board, Board][]} pairs
 * @param {Board} query
 * @returns {Work}
 */
function written(name, world, pairs, query) {
  return { name, world, task: analogyOf(pairs.map(([input, output]) => ({ input, output })), [{ input: query }]) };
}

/** What a first visit shows. */
export const welcome = written("Each shape stays, and a square appears to its right", "", [
  [[at("circle", 0, 0), at("pi", 1, 2)], [at("circle", 0, 0), at("square", 1, 0), at("pi", 1, 2), at("square", 2, 2)]],
  [[at("triangle", 0, 1)], [at("triangle", 0, 1), at("square", 1, 1)]],
], [at("delta", 1, 0), at("k", 0, 2)]);

const undetermined = written("One example leaves the answer open", "", [[[at("circle", 0, 0)], [at("circle", 1, 0)]]], [at("square", 0, 1)]);

const unexplained = written("No program fits", "", [[[at("circle", 0, 0)], [at("k", 0, 0)]]], [at("square", 1, 1)]);

const objects = written("The red ones turn", "scene", [
  [[at("key", 0, 0, { colour: "red" }), at("boat", 2, 1, { colour: "blue" })], [at("key", 0, 0, { colour: "red", turn: 90 }), at("boat", 2, 1, { colour: "blue" })]],
  [[at("fish", 0, 2, { colour: "green" }), at("key", 1, 0, { colour: "yellow" }), at("boat", 2, 2, { colour: "red" })],
    [at("fish", 0, 2, { colour: "green" }), at("key", 1, 0, { colour: "yellow" }), at("boat", 2, 2, { colour: "red", turn: 90 })]],
], [at("house", 0, 1, { colour: "yellow" }), at("boat", 1, 1, { colour: "red" }), at("tree", 2, 0, { colour: "green" })]);

/** @param {string} rows of digits, separated by spaces */
const grid = (rows) => rows.split(" ").map((row) => [...row].map(Number));

const holes = written("Fill what is enclosed", "", [
  [grid("000000 033300 030300 033300 000030 000000"), grid("000000 033300 034300 033300 000030 000000")],
  [grid("3300000 0033330 0030030 0030030 0033330 3030000 3330000"), grid("3300000 0033330 0034430 0034430 0033330 3030000 3330000")],
], grid("33300000 30303330 33303000 00003330 03333000 03003000 03333000"));

/**
 * @param {string} kind
 * @param {Work} work
 * @returns {Offer}
 */
function listed(kind, work) {
  return { name: work.name, kind, open: async () => work };
}

/**
 * Offers files of the project's examples, which are opened as if they had been dropped.
 * @param {string} kind
 * @param {string} name
 * @param {string} folder
 * @param {string} [pictures] their names, if the folder has no task file
 * @returns {Offer}
 */
function stored(kind, name, folder, pictures) {
  /** @param {string} path */
  const fetchFile = async (path) => ({ path, file: await (await fetch(`gallery/${folder}${path}`)).blob() });
  const open = async () => {
    const { offers } = await (pictures ? offersIn(await Promise.all(pictures.split(" ").map(fetchFile))) : tasksIn(await fetchFile("task.json"), fetchFile));
    return { ...await offers[0].open(), name, world: "" }; // not the server's model, which may be of any world
  };
  return { name, kind, open };
}

export const gallery = [
  stored("matrix", "Arrows and shading", "puzzle/"),
  stored("series", "Complete the series", "series/"),
  stored("odd one out", "Which does not belong?", "odd/"),
  listed("paper world", welcome),
  listed("paper world", undetermined),
  stored("paper world", "Handwriting, with shapes never seen", "", "before.png after.png query.png"),
  stored("paper world", "Skewed photos in uneven light", "photos/", "before-1.jpg after-1.jpg before-2.jpg after-2.jpg before-3.jpg after-3.jpg query.jpg"),
  listed("paper world", unexplained),
  stored("scene world", "The largest turns", "scene/", "before-1.png after-1.png before-2.png after-2.png query.png"),
  stored("scene world", "Multiple choice", "choice/", "before.png after.png query.png a.png b.png c.png"),
  listed("scene world", objects),
  stored("grid world", "Crop, and add a reflection", "grid/"),
  listed("grid world", holes),
];
