// The tasks that the page can start from: blank ones, and the gallery's.

import { offersIn } from "./read.js";
import { blankSheet } from "./task.js";

/** @typedef {import("./read.js").Offer} Offer */

/**
 * @param {string} world
 * @param {Board} board
 * @returns {Work}
 */
function blank(world, board) {
  return { name: "", world, task: { train: [{ input: board, output: board }], test: [{ input: board }] } };
}

export const blanks = {
  shapes: blank("", []),
  sketch: blank("paper", blankSheet),
  scene: blank("scene", []),
  grid: blank("", Array(5).fill(Array(5).fill(0))),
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
  return { name, world, task: { train: pairs.map(([input, output]) => ({ input, output })), test: [{ input: query }] } };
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
 * @param {string} world
 * @param {Work} work
 */
function listed(world, work) {
  return { name: work.name, world, open: async () => work };
}

/**
 * Offers files of the project's examples, which are opened as if they had been dropped.
 * @param {string} world
 * @param {string} name
 * @param {string} folder
 * @param {string} files
 */
function stored(world, name, folder, files) {
  const open = async () => {
    const sources = await Promise.all(files.split(" ").map(async (path) => ({ path, file: await (await fetch(`gallery/${folder}${path}`)).blob() })));
    const [offer] = await offersIn(sources);
    return { ...await offer.open(), name, world: "" }; // not the server's model, which may be of any world
  };
  return { name, world, open };
}

/** @type {(Offer & { world: string })[]} */
export const gallery = [
  listed("paper", welcome),
  listed("paper", undetermined),
  stored("paper", "Handwriting, with shapes never seen", "", "before.png after.png query.png"),
  stored("paper", "Skewed photos in uneven light", "photos/", "before-1.jpg after-1.jpg before-2.jpg after-2.jpg before-3.jpg after-3.jpg query.jpg"),
  listed("paper", unexplained),
  stored("scene", "The largest turns", "scene/", "before-1.png after-1.png before-2.png after-2.png query.png"),
  stored("scene", "Multiple choice", "choice/", "before.png after.png query.png a.png b.png c.png"),
  listed("scene", objects),
  stored("grid", "Crop, and add a reflection", "grid/", "task.json"),
  listed("grid", holes),
];
