// Files in and out: dropping, pasting, choosing and downloading.

import { find, h, messageOf, notify } from "../dom.js";
import { decodeURL } from "./pictures.js";

/** @typedef {(sources: Source[]) => Promise<void>} Take */

// The most files in a dropped folder. A larger set is better solved on the command line.
const maxFiles = 2000;

/** @type {WeakMap<Element, Take>} */
const receivers = new WeakMap();

/**
 * @param {Promise<Source[]> | Source[]} coming
 * @param {Take} take
 */
export async function deliver(coming, take) {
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
 * Calls take with the files that are dropped on an element, or pasted while the focus is in it.
 * @param {HTMLElement} element
 * @param {Take} take
 */
export function onFiles(element, take) {
  receivers.set(element, take);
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

document.addEventListener("paste", (event) => {
  let element = document.activeElement;
  while (element && !receivers.has(element)) element = element.parentElement;
  const take = element && receivers.get(element);
  if (!take || !event.clipboardData?.files.length) return;
  event.preventDefault();
  deliver(sourcesOf(event.clipboardData.files), take);
});

/**
 * Calls take with the files that are chosen in a file input of index.html.
 * @param {string} id
 * @param {Take} take
 */
export function onChosen(id, take) {
  const input = find("input", id);
  input.addEventListener("change", () => {
    deliver(sourcesOf(input.files ?? []), take);
    input.value = ""; // so that the same file can be chosen again
  });
}

/**
 * @param {string} name
 * @param {string | object} content a data URL is saved as the file that it holds, and all else as JSON
 */
export function download(name, content) {
  const file = typeof content === "string" ? decodeURL(content, name).file : new Blob([JSON.stringify(content), "\n"], { type: "application/json" });
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
