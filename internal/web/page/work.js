// The work on the page, with its history. Every edit goes through commit.

import { messageOf, notify } from "./dom.js";
import { load, save } from "./saved.js";
import { setup } from "./server.js";
import { boardsOf, isGrid, isList } from "./task.js";

const editsKept = 200;
// Each save writes all of these, pictures and all.
const editsSaved = 20;

/** @type {Work[]} */
let history = [];
let at = -1;

/** A program that has been typed but not run. */
export let draft = "";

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

function keep() {
  const from = Math.max(0, at - editsSaved);
  save({ history: history.slice(from, at + editsSaved), at: at - from, draft }).catch(cannotKeep);
}

function changed() {
  for (const watcher of watchers) watcher(current());
  keep();
}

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
 * Puts new work in the world of the server's model, if it has one and that suits the work.
 * @param {Work} work
 */
function inModel(work) {
  const model = worldOf("model");
  const boards = boardsOf(work.task);
  if (!model || boards.some(isGrid)) return work;
  const open = !work.world && !boards.some(isList);
  return open || (work.world === "scene") === (model.name !== "paper") ? { ...work, world: model.id } : work;
}

/** @param {Work} work takes the place of all that is on the page, though undo brings that back */
export function begin(work) {
  draft = "";
  commit(inModel(work));
}

/** @param {-1 | 1} by */
export function travel(by) {
  if (!history[at + by]) return;
  at += by;
  changed();
}

/** @param {string} text */
export function setDraft(text) {
  draft = text;
  keep();
}

/** @param {Work} first what to show if the browser has kept nothing */
export async function restore(first) {
  const saved = await load().catch(cannotKeep);
  ({ history, at, draft } = saved ?? { history: [inModel(first)], at: 0, draft: "" });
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
  const drawer = world && world !== "grid" ? world : "paper";
  const scene = worldOf(drawer)?.name !== "paper";
  const reach = boardsOf(task).filter(isList).flat().map(({ x, y }) => Math.max(x, y) + 1);
  const side = reach.reduce((side, r) => Math.min(Math.max(side, r), 10), 3);
  return { world: drawer, scene, side, guides: !scene && (world === drawer || boardsOf(task).every(isList)) };
}
