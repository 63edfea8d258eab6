// Records in the browser's IndexedDB.

import { messageOf, notify } from "./dom.js";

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

export const newKey = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @param {unknown} error */
export function cannotKeep(error) {
  notify(`This browser cannot keep your work (${messageOf(error)}). Download it before you leave.`);
}

/**
 * Opens a database of one table, and reads it. If that or a later write fails, the user is told, and the page goes on.
 * @template Item
 * @param {string} name
 * @param {string} table
 * @param {keyof Item & string} keyPath
 * @returns {Promise<{ items: Item[], put: (item: Item) => void, remove: (key: string) => void }>}
 */
export async function openTable(name, table, keyPath) {
  try {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => opening.result.createObjectStore(table, { keyPath });
    const database = await done(opening);
    /** @param {(store: IDBObjectStore) => void} change */
    const write = (change) => {
      try {
        const transaction = database.transaction(table, "readwrite");
        transaction.onabort = () => cannotKeep(transaction.error);
        change(transaction.objectStore(table));
        transaction.commit();
      } catch (error) {
        cannotKeep(error);
      }
    };
    const items = await done(database.transaction(table).objectStore(table).getAll());
    return { items, put: (item) => write((store) => store.put(item)), remove: (key) => write((store) => store.delete(key)) };
  } catch (error) {
    cannotKeep(error);
    return { items: [], put() {}, remove() {} };
  }
}
