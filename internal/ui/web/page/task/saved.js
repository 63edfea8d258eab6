// Saves the editor's work, so that a reload loses nothing. Each tab has its own record, and a new tab starts from
// the most recent one.

import { newKey, openTable } from "../storage.js";
import { analogyOf, withEmptyMeant } from "./task.js";

/**
 * @typedef {object} Saved
 * @property {Work[]} history
 * @property {number} at the index of the current state in history
 *
 * @typedef {Saved & { version: number, tab: string, time: number }} Stored
 */

const version = 2;
const tabsKept = 12;

/** @type {(record: Stored) => void} */
let put = () => {};
let tab = "";

/** Gives the tab its id, and returns the one that it had before. */
function identify() {
  // A duplicated tab inherits sessionStorage. So keep the id only after a reload, or two tabs would write one record.
  const was = sessionStorage.getItem("tab");
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  tab = was && visit?.type === "reload" ? was : newKey();
  sessionStorage.setItem("tab", tab);
  return was;
}

/**
 * In version 1 every task was an analogy, and an empty board always counted. That was meant in a task from a file,
 * which has a name, and not in one that was still being drawn.
 * @param {Work} work
 * @returns {Work}
 */
function fromVersion1(work) {
  const task = analogyOf(work.task.train, work.task.test);
  return { ...work, task: work.name ? withEmptyMeant(task) : task };
}

/** @returns {Promise<Saved | undefined>} */
export async function load() {
  const was = identify();
  const table = await /** @type {typeof openTable<Stored>} */ (openTable)("likewise", "work", "tab");
  put = table.put;
  const known = table.items.filter((record) => record.version <= version).sort((a, b) => b.time - a.time);
  const mine = known.find((record) => record.tab === was) ?? known.at(0);
  for (const old of known.slice(tabsKept)) {
    if (old !== mine) table.remove(old.tab);
  }
  return mine?.version === 1 ? { ...mine, history: mine.history.map(fromVersion1) } : mine;
}

/** @param {Saved} saved */
export function save(saved) {
  put({ ...saved, version, tab, time: Date.now() });
}
