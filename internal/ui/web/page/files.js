// Files in and out: dropping, choosing and downloading.

import { find, h, messageOf, notify } from "./dom.js";
import { showOffers } from "./gallery.js";
import { isPicture, offersIn, readPicture } from "./read.js";
import { withBoard } from "./task.js";
import { begin, editTask } from "./work.js";

/** @typedef {import("./read.js").Source} Source */

// The most files in a dropped folder. A larger set is better solved on the command line.
const maxFiles = 2000;

/**
 * Opens the task that some files hold, or lets the user pick if there are several. An error leaves the work as it is.
 * @param {Source[]} sources
 */
export async function openFiles(sources) {
  const offers = await offersIn(sources);
  if (!offers.length) throw new Error(`${sources[0].path}: there is no task in it`);
  if (offers.length === 1) begin(await offers[0].open());
  else showOffers(`${offers.length} tasks`, offers);
}

/**
 * Puts a single picture on a board. Any other files are opened as a task.
 * @param {Place} place
 * @param {Source[]} sources
 */
export async function putPicture(place, sources) {
  if (sources.length > 1 || !isPicture(sources[0])) return openFiles(sources);
  const picture = await readPicture(sources[0]);
  editTask((task) => withBoard(task, place, picture));
}

/**
 * @param {Promise<Source[]> | Source[]} coming
 * @param {(sources: Source[]) => Promise<void>} take
 */
async function deliver(coming, take) {
  try {
    const sources = await coming;
    notify("");
    if (sources.length) await take(sources);
  } catch (error) {
    notify(messageOf(error));
  }
}

/** @param {Iterable<File>} files */
function sourcesOf(files) {
  return [...files].map((file) => ({ path: file.name, file }));
}

/**
 * Returns the files in and under what was dropped, but not hidden ones.
 * @param {FileSystemEntry[]} entries
 */
async function walk(entries) {
  /** @type {Source[]} */
  const sources = [];
  for (const entry of entries) {
    if (entries.length > maxFiles) throw new Error(`That is more than ${maxFiles} files (use likewise solve for a whole set).`);
    if (entry.name.startsWith(".")) continue;
    if (entry.isFile) {
      const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
      sources.push({ path: entry.fullPath.slice(1), file });
      continue;
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @returns {Promise<FileSystemEntry[]>} */
    const more = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    for (let batch = await more(); batch.length; batch = await more()) entries.push(...batch);
  }
  return sources;
}

/**
 * Calls take with the files that are dropped on an element.
 * @param {HTMLElement} element
 * @param {(sources: Source[]) => Promise<void>} take
 */
export function onDrop(element, take) {
  /** @param {boolean} on */
  const hint = (on) => document.body.classList.toggle("dropping", on);
  element.addEventListener("dragleave", () => hint(false));
  element.addEventListener("dragover", (event) => {
    if (hint(Boolean(event.dataTransfer?.types.includes("Files")))) event.preventDefault();
  });
  element.addEventListener("drop", (event) => {
    hint(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    const entries = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    deliver(entries.some((entry) => entry.isDirectory) ? walk(entries) : sourcesOf(event.dataTransfer.files), take);
  });
}

const chooser = find("input", "files");
let takeChosen = openFiles;

chooser.addEventListener("cancel", () => (takeChosen = openFiles));
chooser.addEventListener("change", () => {
  deliver(sourcesOf(chooser.files ?? []), takeChosen);
  takeChosen = openFiles;
  chooser.value = ""; // so that the same file can be chosen again
});

export function chooseFiles() {
  takeChosen = openFiles;
  chooser.click();
}

/** @param {Place} place */
export function choosePicture(place) {
  takeChosen = (sources) => putPicture(place, sources);
  chooser.click();
}

/**
 * @param {string} name
 * @param {Task | Board} content a picture is saved as it is, and all else as JSON
 */
export function download(name, content) {
  const href = typeof content === "string" ? content : URL.createObjectURL(new Blob([JSON.stringify(content), "\n"], { type: "application/json" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
