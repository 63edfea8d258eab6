// Saves the work in the browser's IndexedDB, so that a reload loses nothing. Each tab has its own record, and a
// new tab starts from the most recent one.

/**
 * @typedef {object} Saved
 * @property {Work[]} history
 * @property {number} at the index of the current state in history
 *
 * @typedef {Saved & { version: number, tab: string, time: number }} Stored
 */

const version = 1;
const tabsKept = 12;
const table = "work";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @type {IDBDatabase | undefined} */
let database;
let tab = "";

/** @returns {Promise<Saved | undefined>} */
export async function load() {
  // A duplicated tab inherits sessionStorage. So keep the tab's id only after a reload, or two tabs would write
  // one record.
  const was = sessionStorage.getItem("tab");
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  tab = was && visit?.type === "reload" ? was : crypto.getRandomValues(new Uint32Array(2)).join("-");
  sessionStorage.setItem("tab", tab);
  const opening = indexedDB.open("likewise");
  opening.onupgradeneeded = () => opening.result.createObjectStore(table, { keyPath: "tab" });
  database = await done(opening);

  const store = database.transaction(table, "readwrite").objectStore(table);
  /** @type {Stored[]} */
  const all = await done(store.getAll());
  const known = all.filter((record) => record.version === version).sort((a, b) => b.time - a.time);
  const mine = known.find((record) => record.tab === was) ?? known[0];
  for (const old of known.slice(tabsKept)) {
    if (old !== mine) store.delete(old.tab);
  }
  return mine;
}

/**
 * @param {Saved} saved
 * @returns {Promise<void>}
 */
export function save(saved) {
  return new Promise((resolve, reject) => {
    if (!database) return resolve(); // load failed, and the user has been told
    const transaction = database.transaction(table, "readwrite");
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
    transaction.objectStore(table).put({ ...saved, version, tab, time: Date.now() });
    transaction.commit();
  });
}
