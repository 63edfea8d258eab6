// Decides what to do with the files that the user gives: open a task, offer several, solve a sheet or fill boards.

import { find, notify } from "../dom.js";
import { currentScreen } from "../screens.js";
import { openSheets } from "../sheet/load.js";
import { toFile } from "../task/file-form.js";
import { givenPlaces, usedExamples, withBoard } from "../task/task.js";
import { counted, idOf } from "../task/words.js";
import { begin, commit, current, editTask, worldOf } from "../task/work.js";
import { byName, parseName } from "./names.js";
import { showOffers } from "./picker.js";
import { isDocument, isPicture, readPicture } from "./pictures.js";
import { offersIn, taskFiles } from "./read.js";
import { download, onChosen } from "./transfer.js";

/**
 * Kaggle's right answers by the ids of their tasks. They are kept, as they may be opened before or after those.
 * @type {Map<string, Grid[]>}
 */
const solutions = new Map();

/** @param {Work} work */
function withSolutions(work) {
  const grids = solutions.get(work.id ?? "");
  if (grids?.length !== work.task.test.length) return work;
  return { ...work, task: { ...work.task, test: work.task.test.map((question, i) => ({ ...question, output: question.output ?? grids[i] })) } };
}

/** @param {Work | SheetFile} opened */
export async function start(opened) {
  if ("file" in opened) await openSheets([opened]);
  else begin(withSolutions(opened));
}

/**
 * Returns the sheets that some pictures are, or none if they are the boards of a task. One picture beside several that
 * are named as choices is a question.
 * @param {Source[]} pictures
 * @returns {Promise<SheetFile[]>}
 */
async function sheetsAmong(pictures) {
  const choices = pictures.filter(({ path }) => parseName(path).role === "choice");
  const others = pictures.filter((picture) => !choices.includes(picture));
  /** @param {Source[]} some */
  const isOneSheet = (some) => some.length === 1 && !["before", "after"].includes(parseName(some[0].path).role ?? "");
  if (choices.length > 1 && isOneSheet(others)) return [{ ...others[0], choices: await Promise.all(choices.map(readPicture)) }];
  return currentScreen() === "sheet" || pictures.every(isDocument) || isOneSheet(pictures) ? pictures : [];
}

/**
 * Opens what some files hold. An error leaves the work as it is.
 * @param {Source[]} sources
 */
export async function openFiles(sources) {
  const pictures = sources.filter(isPicture).sort((a, b) => byName(a.path, b.path));
  const sheets = taskFiles(sources).length ? [] : await sheetsAmong(pictures);
  if (sheets.length) return openSheets(sheets);

  const contents = await offersIn(sources, (done, all) => done && notify(`Reading the files: ${done} of ${all}`, false));
  notify("");
  for (const [id, grids] of contents.solutions) solutions.set(id, grids);
  if (contents.offers.length > 1) return showOffers(`${contents.offers.length} tasks`, contents.offers, start, "name");
  if (contents.offers.length) return start(await contents.offers[0].open());
  if (!contents.solutions.size) throw new Error(`${sources[0].path}: there is no task in it`);
  const answered = withSolutions(current());
  if (answered !== current()) commit(answered);
  notify(`${sources[0].path} has the right answers to ${counted(contents.solutions.size, "task")}. Each of those is now checked when you open it.`, false);
}

/**
 * Puts a picture on a board. In a puzzle, several fill the boards from there on. Any other files are opened.
 * @param {Place} place
 * @param {Source[]} sources
 */
export async function putPictures(place, sources) {
  const { task } = current();
  if (!sources.every(isPicture) || sources.some(isDocument) || sources.length > 1 && task.form === "analogy") return openFiles(sources);
  const given = givenPlaces(task);
  const places = place.role === "truth" ? [place] : given.slice(given.findIndex((other) => idOf(other) === idOf(place)));
  if (sources.length > places.length) throw new Error(`That is ${sources.length} pictures, for ${counted(places.length, "board")} from there on.`);
  const pictures = await Promise.all(sources.toSorted((a, b) => byName(a.path, b.path)).map(readPicture));
  editTask((task) => pictures.reduce((task, picture, i) => withBoard(task, places[i], picture), task));
}

/** @type {Place} */
let chosenFor;
onChosen("board-files", (sources) => putPictures(chosenFor, sources));

/** @param {Place} place */
export function choosePictures(place) {
  chosenFor = place;
  find("input", "board-files").click();
}

/** Saves the task as it is being solved, so that the file gets the same answer. */
export function downloadTask() {
  const { task, world } = current();
  const used = usedExamples(task).map((index) => task.train[index]);
  const train = used.length ? used : task.train;
  if (train.length < task.train.length) notify(`The file leaves out ${counted(task.train.length - train.length, "unfinished example")}.`);
  download("task.json", { world: worldOf(world)?.name, ...toFile({ ...task, train }) });
}
