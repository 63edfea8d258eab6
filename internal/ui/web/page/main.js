// The studio's entry point, which connects the header's controls. Every edit makes a new state (work.js), which
// the cards show (editor.js) and which is sent to the server to be solved (solver.js).

import { enable, fill, find, h, notify } from "./dom.js";
import { addExample, addQuery, showEditor } from "./editor.js";
import { chooseFiles, download, onDrop, openFiles } from "./files.js";
import { showOffers } from "./gallery.js";
import { setup } from "./server.js";
import { solve } from "./solver.js";
import { blanks, gallery, welcome } from "./starters.js";
import { showTools } from "./tools.js";
import { begin, canRedo, canUndo, commit, current, inModel, restore, moveInHistory, watch } from "./work.js";

const actions = {
  "gallery-open": () => showOffers("Gallery", gallery),
  "open": chooseFiles,
  "download-task": () => download("task.json", current().task),
  "undo": () => moveInHistory(-1),
  "redo": () => moveInHistory(1),
  "help-open": () => find("dialog", "help").showModal(),
  "notice-close": () => {
    notify("");
    find("button", "open").focus({ preventScroll: true });
  },
  "add-example": addExample,
  "add-query": addQuery,
};
for (const [id, act] of Object.entries(actions)) find("button", id).addEventListener("click", act);
for (const [kind, work] of Object.entries(blanks)) {
  find("button", `new-${kind}`).addEventListener("click", () => begin(inModel(work, work.world || "paper")));
}

const world = find("select", "world");
fill(world, h("option", { value: "" }, "automatic"), ...setup.worlds.map(({ id }) => h("option", {}, id)));
world.addEventListener("change", () => commit({ ...current(), world: world.value }));

document.addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.matches("textarea, [type=text], dialog *");
  const key = event.key.toLowerCase();
  if (typing || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  moveInHistory(key === "y" || event.shiftKey ? 1 : -1);
});
onDrop(document.documentElement, openFiles);

watch((work) => {
  showTools(work);
  showEditor(work);
  world.value = work.world;
  enable(find("button", "undo"), canUndo());
  enable(find("button", "redo"), canRedo());
  solve(work);
});
await restore(inModel(welcome, "paper"));
