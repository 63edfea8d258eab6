// Turning files into tasks. The server parses task files, so that they mean what
// they do on the command line, but only the page can find the pictures that they name.

import { messageOf } from "./dom.js";
import { post } from "./server.js";
import { boardAt, boardsOf, hasTraits, isList, placesOf, withBoard } from "./task.js";
import { inModel } from "./work.js";

// The longest side of a picture, in pixels. A larger one is scaled down here, as the server would do anyway.
const maxSide = 1024;
// The most boards in a task. More would not be practical to view on one page.
const maxBoards = 200;

/**
 * A Source is a file, and its path within what was dropped. An Offer is a task that the user can pick.
 * @typedef {{ path: string, file: Blob }} Source
 * @typedef {{ name: string, open: () => Promise<Work> }} Offer
 */

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function dataURL(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/**
 * Returns a picture as a data URL that both the browser and the server can read.
 * @param {Source} source
 * @returns {Promise<string>}
 */
export async function readPicture({ path, file }) {
  const bitmap = await createImageBitmap(file).catch(() => undefined);
  if (!bitmap) {
    // The server knows formats that browsers lack, and can say what is wrong with a file.
    for await (const { picture } of post("picture", { name: path }, file)) {
      if (picture) return picture;
    }
    throw new Error(`${path}: not a picture`);
  }
  const scale = Math.min(1, maxSide / Math.max(bitmap.width, bitmap.height));
  if (scale === 1 && /^image\/(png|jpeg)$/.test(file.type)) return dataURL(file);
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.max(1, Math.round(side * scale)));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.imageSmoothingQuality = "high";
  pen.drawImage(bitmap, 0, 0, width, height);
  return canvas.toDataURL(file.type === "image/jpeg" ? file.type : "image/png", 0.95);
}

/** @param {Source} source */
export function isPicture({ path, file }) {
  return file.type.startsWith("image/") || /\.(png|jpe?g|gif|webp|bmp|tiff?|hei[cf]|p[bgpna]m|pdf|svgz?)$/i.test(path);
}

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
 * @param {string} name
 * @param {Task} named
 * @param {(path: string) => Promise<Source>} fetchPicture
 * @returns {Promise<Work>}
 */
async function workFrom(name, named, fetchPicture) {
  const places = placesOf(named);
  if (places.length > maxBoards) throw new Error(`${name}: ${places.length} boards, over the page's limit of ${maxBoards} (use likewise solve)`);
  /** @param {Board} board */
  const resolve = async (board) => (typeof board === "string" ? readPicture(await fetchPicture(board)) : board);
  let task = named;
  for (const place of places) task = withBoard(task, place, await resolve(boardAt(named, place)));
  // If the picture of a true answer is missing, open the task without it.
  const test = await Promise.all(named.test.map(async ({ output, choice }, i) =>
    ({ ...task.test[i], choice, output: output && await resolve(output).catch(() => undefined) })));
  const scene = boardsOf(task).filter(isList).flat().some((object) => hasTraits(object) || Math.max(object.x, object.y) > 2);
  const world = scene ? "scene" : "";
  return inModel({ name, world, task: { train: task.train, test } }, world);
}

/**
 * @param {string} url
 * @param {string} path names it in errors
 * @returns {Source}
 */
function decodeURL(url, path) {
  const [head, data] = url.split(",");
  try {
    const bytes = Uint8Array.from(atob(data), (char) => char.charCodeAt(0));
    return { path, file: new Blob([bytes], { type: head.slice("data:".length).split(";")[0] }) };
  } catch {
    throw new Error(`${path}: a picture's data: URL is not valid base64`);
  }
}

/**
 * @param {Source} source
 * @param {Source[]} sources
 * @returns {Promise<Offer[]>}
 */
async function tasksIn(source, sources) {
  /** @param {string} board */
  const fetchPicture = async (board) => (board.startsWith("data:") ? decodeURL(board, source.path) : lookUp(board, source.path, sources));
  /** @type {Offer[]} */
  const offers = [];
  /** @param {Opened} opened */
  const offer = ({ name, task, error }) => offers.push({ name, open: () => (task ? workFrom(name, task, fetchPicture) : Promise.reject(new Error(error))) });
  try {
    for await (const { opened } of post("open", { name: source.path }, source.file)) {
      if (opened) offer(opened);
    }
  } catch (error) {
    const message = messageOf(error);
    offer({ name: source.path, error: message.includes(source.path) ? message : `${source.path}: ${message}` });
  }
  return offers;
}

/**
 * Makes a task of pictures alone. Their names say which is which, or else they
 * are taken in the order of their names: before, after, ..., query.
 * @param {Source[]} pictures
 * @returns {Task}
 */
function arrange(pictures) {
  const paths = pictures.map(({ path }) => path).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  let rest = paths;
  /** @param {RegExp} word */
  const take = (word) => {
    const taken = rest.filter((path) => word.test(partsOf(path).at(-1) ?? ""));
    rest = rest.filter((path) => !taken.includes(path));
    return taken;
  };
  const [, queries, befores, afters] = [/expected|answer/, /query|test/, /before|input/, /after|output/].map(take);
  if (queries.length && befores.length && befores.length === afters.length) {
    const choices = queries.length === 1 && rest.length ? rest : undefined;
    return { train: befores.map((input, i) => ({ input, output: afters[i] })), test: queries.map((input) => ({ input, choices })) };
  }
  if (paths.length < 3 || paths.length % 2 === 0) {
    throw new Error(`A task is pairs of before and after pictures and then a query, so 3, 5, 7… pictures, not ${paths.length}. To use one picture, drop it on a board.`);
  }
  const train = Array.from({ length: (paths.length - 1) / 2 }, (_, i) => ({ input: paths[2 * i], output: paths[2 * i + 1] }));
  return { train, test: [{ input: paths[paths.length - 1] }] };
}

/**
 * Returns the tasks that some files hold, each to be opened when it is wanted.
 * @param {Source[]} sources
 * @returns {Promise<Offer[]>}
 */
export async function offersIn(sources) {
  const pictures = sources.filter(isPicture);
  const others = sources.filter((source) => !isPicture(source));
  // Among several files, ignore those that cannot be tasks, such as a README.
  const files = sources.length === 1 ? others : others.filter(({ path }) => /\.(jsonl?|ndjson|ya?ml|npz)$/i.test(path));
  if (!files.length) {
    if (!pictures.length) throw new Error("There is no picture or task file among these.");
    const name = "Pictures";
    return [{ name, open: async () => workFrom(name, arrange(pictures), async (path) => lookUp(path, "", pictures)) }];
  }
  const offers = [];
  for (const file of files) offers.push(...await tasksIn(file, pictures));
  return offers;
}
