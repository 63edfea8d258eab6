// The page's state (see Work in types.d.ts), with its undo history. Every edit goes through commit.

import { messageOf, notify } from "./dom.js";
import { load, save } from "./saved.js";
import { setup } from "./server.js";
import { boardsOf, isGrid, isList } from "./task.js";

// The length of the undo history.
const editsKept = 200;
// How many edits before and after the current one are saved. Each save writes them all, with their pictures.
const editsSaved = 20;
// Saving is slow, so it waits this many milliseconds to let the answer be shown first. Leaving the page saves at
// once.
const saveDelay = 200;

/** @type {Work[]} */
let history = [];
let at = -1;

/** Whether the last edit was typing in the program. More typing then joins that edit, to be undone with it. */
let typing = false;

/** @type {((work: Work) => void)[]} */
const watchers = [];

export const current = () => history[at];
export const canUndo = () => at > 0;
export const canRedo = () => at < history.length - 1;

/** @param {(work: Work) => void} watcher is called after each change */
export function watch(watcher) {
  watchers.push(watcher);
}

/** @param {unknown} error */
function cannotKeep(error) {
  notify(`This browser cannot keep your work (${messageOf(error)}). Download the task before you leave.`);
}

/** @type {number | undefined} the timer of a save that is due */
let saving;

function keep() {
  if (saving === undefined) return;
  clearTimeout(saving);
  saving = undefined;
  const from = Math.max(0, at - editsSaved);
  save({ history: history.slice(from, at + editsSaved), at: at - from }).catch(cannotKeep);
}

function changed() {
  typing = false;
  for (const watcher of watchers) watcher(current());
  saving ??= setTimeout(keep, saveDelay);
}

addEventListener("beforeunload", keep);
document.addEventListener("visibilitychange", keep);

/** @param {Work} work */
export function commit(work) {
  history = [...history.slice(0, at + 1), work].slice(-editsKept);
  at = history.length - 1;
  changed();
}

/** @param {(task: Task) => Task} change */
export function editTask(change) {
  commit({ ...current(), task: change(current().task) });
}

/**
 * Returns new work with its world set to the server's model (serve --world), if there is one that suits the work.
 * @param {Work} work
 * @param {string} kind the world that the work is meant for, or "" for any but that of grids
 */
export function inModel(work, kind) {
  const model = worldOf("model");
  if (!model || boardsOf(work.task).some(isGrid)) return work;
  return !kind || (kind === "paper") === (model.name === "paper") ? { ...work, world: model.id } : work;
}

/** @param {Work} work replaces everything on the page; undo brings the old work back */
export function begin(work) {
  notify("");
  commit(work);
}

/** @param {-1 | 1} by */
export function moveInHistory(by) {
  if (!history[at + by]) return;
  at += by;
  changed();
}

/** @param {string} draft */
export function setDraft(draft) {
  const work = { ...current(), draft };
  if (typing) at--;
  commit(work);
  typing = true;
}

/** @param {Work} first what to show if the browser has saved nothing */
export async function restore(first) {
  const saved = await load().catch(cannotKeep);
  ({ history, at } = saved ?? { history: [first], at: 0 });
  // The server may have been started with another model since.
  history = history.map((work) => (!work.world || worldOf(work.world) ? work : { name: work.name, task: work.task, world: "" }));
  changed();
}

/** @param {string} id */
export function worldOf(id) {
  return setup.worlds.find((world) => world.id === id);
}

/**
 * @param {Pick<Work, "task" | "world">} work
 * @returns {Look}
 */
export function lookOf({ task, world }) {
  const drawingWorld = world && world !== "grid" ? world : "paper";
  const { name, columns, rows } = worldOf(drawingWorld) ?? setup.worlds[0];
  const scene = name !== "paper";
  const reach = boardsOf(task).filter(isList).flat().map(({ x, y }) => Math.max(x, y) + 1);
  const side = reach.reduce((side, r) => Math.min(Math.max(side, r), 10), 3);
  const guides = !scene && (world === drawingWorld || boardsOf(task).every(isList));
  // A scene world may fix the size of its board. Otherwise the board grows to show every object.
  return { world: drawingWorld, scene, columns: (scene && columns) || side, rows: (scene && rows) || side, guides };
}
