// Picking a task from a set: the gallery's, or one that some files hold. The set remembers the edits to each task and
// how it came out, and the editor has buttons that lead back to it.

import { enable, fill, find, h, messageOf, notify, onClicks } from "../dom.js";
import { preview } from "../editor/view.js";
import { newKey } from "../storage.js";
import { watch } from "../task/work.js";
import { byName } from "./names.js";

/**
 * @typedef {"right" | "wrong" | "solved" | "unsolved"} Standing
 * @typedef {"file" | "name" | "todo"} Order
 *
 * @typedef {object} Entry
 * @property {Offer} offer
 * @property {TaskSet} set
 * @property {string} key is the origin of its work
 * @property {HTMLElement} card
 * @property {HTMLElement} room takes the preview; its size is fixed, so that cards do not move as previews load
 * @property {HTMLElement} badge
 * @property {Promise<Work | SheetFile>} [opened] with the latest edits
 * @property {Standing} [standing]
 *
 * @typedef {object} TaskSet
 * @property {string} title
 * @property {Entry[]} entries
 * @property {Entry[]} listed those that match the search, in their order
 * @property {(opened: Work | SheetFile) => Promise<void>} start
 * @property {string} search
 * @property {string} order
 */

const dialog = find("dialog", "gallery");
const [search, order] = [find("input", "gallery-search"), find("select", "gallery-order")];

const badges = { right: ["good", "✓ right"], wrong: ["bad", "✗ wrong"], solved: ["good", "solved"], unsolved: ["unsure", "not solved"] };

/** @type {WeakMap<Offer[], TaskSet>} */
const sets = new WeakMap();
/** @type {Map<string, Entry>} by key */
const entries = new Map();
/** @type {TaskSet} the one in the dialog */
let shown;
/** @type {Entry | undefined} the one in the editor */
let edited;

/** @param {Entry} entry */
const open = (entry) => (entry.opened ??= entry.offer.open());

// A file may hold hundreds of tasks, so only those that come into sight are drawn.
const onScreen = new IntersectionObserver((changes) => {
  for (const { target } of changes.filter((change) => change.isIntersecting)) {
    onScreen.unobserve(target);
    const entry = shown.entries.find(({ card }) => card === target);
    if (entry) showPreview(entry);
  }
});

/** @param {Entry} entry */
async function showPreview(entry) {
  try {
    const opened = await open(entry);
    fill(entry.room, "file" in opened ? h("span", { class: "muted" }, "A sheet") : preview(opened));
  } catch (error) {
    entry.card.ariaDisabled = "true";
    fill(entry.room, h("span", { class: "bad" }, `✗ ${messageOf(error)}`));
  }
}

/** @param {Entry | undefined} entry */
async function choose(entry) {
  if (!entry || dialog.open && entry.card.ariaDisabled) return;
  try {
    const opened = await open(entry);
    dialog.close();
    await entry.set.start({ ...opened, origin: entry.key });
  } catch (error) {
    notify(messageOf(error));
    showPlace(entry); // so that the next step goes past it
  }
}

function list() {
  Object.assign(shown, { search: search.value, order: order.value });
  const words = search.value.toLowerCase().split(/\s+/);
  /** @param {Entry} entry */
  const done = ({ standing }) => Number(standing === "right" || standing === "solved");
  shown.listed = shown.entries.filter(({ offer }) => words.every((word) => `${offer.name} ${offer.kind ?? ""}`.toLowerCase().includes(word)));
  if (order.value !== "file") shown.listed.sort((a, b) => byName(a.offer.name, b.offer.name));
  if (order.value === "todo") shown.listed.sort((a, b) => done(a) - done(b));
  fill(find("div", "gallery-tasks"), ...shown.listed.map(({ card }) => card), !shown.listed.length && h("p", { class: "muted" }, "No task has that in its name."));

  const tried = shown.entries.flatMap(({ standing }) => standing ?? []);
  const counts = Object.keys(badges).map((kind) => ({ kind, count: tried.filter((standing) => standing === kind).length })).filter(({ count }) => count);
  find("span", "gallery-progress").textContent = [`${tried.length} of ${shown.entries.length} tried`, ...counts.map(({ kind, count }) => `${count} ${kind}`)].join(" · ");
  showPlace(edited);
}

/** @param {TaskSet} set */
function show(set) {
  shown = set;
  [search.value, order.value] = [set.search, set.order];
  find("h2", "gallery-title").textContent = set.title;
  list();
  for (const { card, room } of set.entries) {
    card.ariaCurrent = card === edited?.card ? "true" : null;
    if (!room.hasChildNodes()) onScreen.observe(card);
  }
  dialog.showModal();
  if (edited?.set === set) edited.card.focus();
}

/**
 * @param {string} title
 * @param {Offer[]} offers
 * @param {TaskSet["start"]} start is called with the task that is picked
 * @param {Order} order
 */
export function showOffers(title, offers, start, order) {
  /** @type {TaskSet} */
  const set = sets.get(offers) ?? { title, start, order, search: "", entries: [], listed: [] };
  for (const offer of sets.has(offers) ? [] : offers) {
    const [room, badge] = [h("span", { class: "preview" }), h("span")];
    const card = h("button", { click: () => choose(entry) }, room, h("strong", {}, offer.name), h("span", { class: "facts muted" }, h("span", {}, offer.kind), badge));
    /** @type {Entry} */
    const entry = { offer, set, key: newKey(), card, room, badge };
    entries.set(entry.key, entry);
    set.entries.push(entry);
  }
  sets.set(offers, set);
  show(set);
}

/**
 * @param {Work} work
 * @param {Standing} standing how solving it came out
 */
export function noteStanding(work, standing) {
  const entry = entries.get(work.origin ?? "");
  if (!entry) return;
  entry.standing = standing;
  [entry.badge.className, entry.badge.textContent] = badges[standing];
}

/** @param {Entry | undefined} entry */
function showPlace(entry) {
  edited = entry;
  find("span", "set-place").hidden = !entry;
  if (!entry) return;
  const { listed } = entry.set;
  const at = listed.indexOf(entry);
  find("button", "set-all").textContent = at < 0 ? "All tasks" : `Task ${at + 1} of ${listed.length}`;
  enable(find("button", "set-previous"), at > 0);
  enable(find("button", "set-next"), at < listed.length - 1);
}

/** @param {-1 | 1} by */
const step = (by) => choose(edited?.set.listed[edited.set.listed.indexOf(edited) + by]);

search.addEventListener("input", list);
order.addEventListener("change", list);
onClicks({ "set-all": () => edited && show(edited.set), "set-previous": () => step(-1), "set-next": () => step(1) });
watch((work) => {
  showPlace(entries.get(work.origin ?? ""));
  if (edited) edited.opened = Promise.resolve(work);
});
