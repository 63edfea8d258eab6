// Turning files into tasks. The server parses task files, so that they mean what
// they do on the command line, but only the page can find the pictures that they name.

import { messageOf } from "../dom.js";
import { post, setup } from "../server.js";
import { fromFile } from "../task/file-form.js";
import { boardsOf, hasTraits, isList, placesOf, withBoard, withEmptyMeant, withQuestion } from "../task/task.js";
import { inModel } from "../task/work.js";
import { arrange } from "./names.js";
import { decodeURL, isPicture, readPicture } from "./pictures.js";

// The most boards in a task. More would not be practical to view on one page.
const maxBoards = 200;

/**
 * What some files hold: tasks, and the right grids that Kaggle's solutions give for tasks with certain ids.
 * @typedef {{ offers: Offer[], solutions: Map<string, Grid[]> }} Contents
 * @typedef {(path: string) => Promise<Source>} FetchPicture
 */

/** @param {string} path */
function partsOf(path) {
  /** @type {string[]} */
  const parts = [];
  for (const part of path.normalize().toLowerCase().split(/[/\\]/)) {
    if (part === "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return parts;
}

/**
 * Finds the file that a task names: at its path from the task, or else by its name alone, if only one has that.
 * @param {string} path
 * @param {string} task
 * @param {Source[]} sources
 */
function lookUp(path, task, sources) {
  const wanted = partsOf(`${task}/../${path}`);
  const namesakes = sources.filter((source) => partsOf(source.path).at(-1) === wanted.at(-1));
  const found = namesakes.length === 1 ? namesakes[0] : namesakes.find((source) => partsOf(source.path).join() === wanted.join());
  if (!found) throw new Error(`${task}: the picture "${path}" is missing (open the task file together with its pictures, or drop their folder)`);
  return found;
}

/**
 * Loads a task's pictures, and puts their data URLs in place of their paths.
 * @param {Work} named its world is as a task file gives it
 * @param {FetchPicture} fetchPicture
 * @returns {Promise<Work>}
 */
async function load(named, fetchPicture) {
  const places = placesOf(named.task);
  if (places.length > maxBoards) throw new Error(`${named.name}: ${places.length} boards, over the page's limit of ${maxBoards} (use likewise solve)`);
  let { task, warning } = named;
  /** @param {Board} board */
  const resolve = async (board) => (typeof board === "string" ? readPicture(await fetchPicture(board)) : board);
  const boards = await Promise.allSettled(boardsOf(task).map(resolve));
  places.forEach((place, i) => {
    const board = boards[i];
    if (board.status === "fulfilled") {
      task = withBoard(task, place, board.value);
    } else if (place.role === "truth") {
      task = withQuestion(task, place.index, { output: undefined });
      warning = `The task is open without its right answer. ${messageOf(board.reason)}`;
    } else {
      throw board.reason;
    }
  });
  // A model that has the name of a built-in world was taught from it, and comes last.
  const world = setup.worlds.findLast(({ name }) => name.toLowerCase() === named.world)?.id;
  if (world) return { ...named, task, warning, world };
  if (named.world) warning ??= `${named.name} was made for the world "${named.world}", which this server lacks (start it with --world).`;
  const scene = boardsOf(task).filter(isList).flat().some((object) => hasTraits(object) || Math.max(object.x, object.y) > 2);
  return inModel({ ...named, task, warning, world: scene ? "scene" : "" }, scene ? "scene" : "");
}

/**
 * @param {Opened} opened
 * @param {FetchPicture} fetchPicture
 * @returns {Promise<Work | SheetFile>}
 */
async function open({ name, id, world = "", task, sheet, error }, fetchPicture) {
  if (task) {
    const work = await load({ name, id, world: task.train ? world : "", task: fromFile(task) }, fetchPicture);
    return { ...work, task: withEmptyMeant(work.task) };
  }
  if (!sheet) throw new Error(error);
  const choices = sheet.choices && await Promise.all(sheet.choices.map(async (path) => readPicture(await fetchPicture(path))));
  return { ...await fetchPicture(sheet.picture), path: name, choices, key: sheet.key };
}

/**
 * @param {Source} source a task file
 * @param {FetchPicture} fetchFile finds a picture that it names
 * @returns {Promise<Contents>}
 */
export async function tasksIn(source, fetchFile) {
  /** @type {FetchPicture} */
  const fetchPicture = async (board) => (board.startsWith("data:") ? decodeURL(board, source.path) : fetchFile(board));
  /** @type {Contents} */
  const contents = { offers: [], solutions: new Map() };
  /** @param {Opened} opened */
  const offer = (opened) => contents.offers.push({ name: opened.name, open: () => open(opened, fetchPicture) });
  try {
    for await (const { opened, solutions } of post("open", { name: source.path }, source.file)) {
      if (opened) offer(opened);
      if (solutions) contents.solutions = new Map(Object.entries(solutions));
    }
  } catch (error) {
    const message = messageOf(error);
    offer({ name: source.path, error: message.includes(source.path) ? message : `${source.path}: ${message}` });
  }
  return contents;
}

/**
 * Returns the task files among some. Among several files, those that cannot be tasks are ignored, such as a README.
 * @param {Source[]} sources
 */
export function taskFiles(sources) {
  const others = sources.filter((source) => !isPicture(source));
  return sources.length === 1 ? others : others.filter(({ path }) => /\.(jsonl?|ndjson|ya?ml|npz)$/i.test(path));
}

/**
 * Returns the tasks that some files hold, each to be opened when it is wanted.
 * @param {Source[]} sources
 * @param {(done: number, all: number) => void} [progress] is told of each task file
 * @returns {Promise<Contents>}
 */
export async function offersIn(sources, progress) {
  const [pictures, files] = [sources.filter(isPicture), taskFiles(sources)];
  /** @type {Contents} */
  const all = { offers: [], solutions: new Map() };
  if (!files.length) {
    if (!pictures.length) throw new Error("There is no picture or task file among these.");
    const named = { name: "Pictures", world: "", ...arrange(pictures.map(({ path }) => path)) };
    /** @type {FetchPicture} */
    const fetchPicture = async (path) => pictures.find((source) => source.path === path) ?? decodeURL(path, named.name);
    all.offers.push({ name: named.name, open: () => load(named, fetchPicture) });
  }
  for (const [done, file] of files.entries()) {
    progress?.(done, files.length);
    const { offers, solutions } = await tasksIn(file, async (path) => lookUp(path, file.path, pictures));
    all.offers.push(...offers);
    for (const [id, grids] of solutions) all.solutions.set(id, grids);
  }
  return all;
}
