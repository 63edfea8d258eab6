// The editor's state (see Work in types.d.ts), with its undo history. Every edit goes through commit.

import { notify } from "../dom.js";
import { History } from "../history.js";
import { showScreen } from "../screens.js";
import { setup } from "../server.js";
import { cannotKeep } from "../storage.js";
import { load, save } from "./saved.js";
import { boardsOf, isGrid, isList } from "./task.js";

// How many edits before and after the current one are saved. Each save writes them all, with their pictures.
const editsSaved = 20;
// Saving is slow, so it waits this many milliseconds to let the answer be shown first. Leaving the page saves at
// once.
const saveDelay = 200;

/** @type {((work: Work) => void)[]} */
const watchers = [];

/** @type {number | undefined} the timer of a save that is due */
let saving;

/** @type {History<Work>} */
export const edits = new History((work) => {
  for (const watcher of watchers) watcher(work);
  saving ??= setTimeout(keep, saveDelay);
});

export const current = () => edits.current;

/** @param {(work: Work) => void} watcher is called after each change */
export function watch(watcher) {
  watchers.push(watcher);
}

function keep() {
  if (saving === undefined) return;
  clearTimeout(saving);
  saving = undefined;
  const from = Math.max(0, edits.at - editsSaved);
  save({ history: edits.states.slice(from, edits.at + editsSaved), at: edits.at - from });
}

addEventListener("beforeunload", keep);
document.addEventListener("visibilitychange", keep);

/** @param {Work} work */
export function commit(work) {
  edits.commit(work);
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
  if (!model || work.task.form !== "analogy" || boardsOf(work.task).some(isGrid)) return work;
  return !kind || (kind === "paper") === (model.name === "paper") ? { ...work, world: model.id } : work;
}

/** @param {Work} work replaces everything in the editor; undo brings the old work back */
export function begin(work) {
  notify(work.warning ?? "");
  showScreen("editor");
  commit({ ...work, warning: undefined });
}

/** @param {string} draft */
export function setDraft(draft) {
  edits.commit({ ...current(), draft }, "typing");
}

/** @param {Work} first what to show if the browser has saved nothing */
export async function restore(first) {
  const { history, at } = await load().catch(cannotKeep) ?? { history: [first], at: 0 };
  // The server may have been started with another model since.
  edits.reset(history.map((work) => (!work.world || worldOf(work.world) ? work : { name: work.name, task: work.task, world: "" })), at);
}

/** @param {string} id */
export function worldOf(id) {
  return setup.worlds.find((world) => world.id === id);
}

/**
 * @param {Work} work
 * @returns {Look}
 */
export function lookOf({ task, world, sketched }) {
  const drawingWorld = world && world !== "grid" ? world : "paper";
  const { name, columns, rows } = worldOf(drawingWorld) ?? setup.worlds[0];
  const scene = name !== "paper";
  const reach = boardsOf(task).filter(isList).flat().map(({ x, y }) => Math.max(x, y) + 1);
  const side = reach.reduce((side, r) => Math.min(Math.max(side, r), 10), 3);
  const guides = task.form === "analogy" && !scene && (sketched || world === drawingWorld || boardsOf(task).every(isList));
  // A scene world may fix the size of its board. Otherwise the board grows to show every object.
  return { world: drawingWorld, scene, columns: (scene && columns) || side, rows: (scene && rows) || side, guides };
}
