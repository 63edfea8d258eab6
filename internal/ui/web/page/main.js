// The studio's entry point, which connects the controls around its three screens.
//
// In the editor, every edit makes a new state (task/work.js), which the cards show (editor/) and which is sent to
// the server to be solved (result/). files/ opens what the user drops, sheet/ reads whole pages of puzzles, and
// worksheet.js makes such pages.

import { enable, fill, find, h, notify, onClicks } from "./dom.js";
import { showEditor } from "./editor/editor.js";
import { showTools } from "./editor/tools.js";
import { downloadTask, openFiles, start } from "./files/open.js";
import { showOffers } from "./files/picker.js";
import { onChosen, onFiles } from "./files/transfer.js";
import { solve } from "./result/solver.js";
import { currentScreen, watchScreen } from "./screens.js";
import { setup } from "./server.js";
import { corrections, restorePages, watchPages } from "./sheet/pages.js";
import "./sheet/screen.js";
import { blanks, gallery, welcome } from "./task/starters.js";
import { begin, commit, current, edits, inModel, restore, watch } from "./task/work.js";
import "./worksheet.js";

/** Returns what undo acts on. */
const shownHistory = () => ({ editor: edits, sheet: corrections(), worksheet: undefined })[currentScreen()];

function showUndo() {
  enable(find("button", "undo"), Boolean(shownHistory()?.canMove(-1)));
  enable(find("button", "redo"), Boolean(shownHistory()?.canMove(1)));
}

onClicks({
  "gallery-open": () => showOffers("Gallery", gallery, start, "file"),
  "open": () => find("input", "files").click(),
  "download-task": downloadTask,
  "undo": () => shownHistory()?.move(-1),
  "redo": () => shownHistory()?.move(1),
  "help-open": () => find("dialog", "help").showModal(),
  "status-brief": () => find("aside", "result").scrollIntoView(),
  "notice-close": () => {
    notify("");
    find("a", `to-${currentScreen()}`).focus({ preventScroll: true });
  },
});
for (const [kind, work] of Object.entries(blanks)) {
  onClicks({ [`new-${kind}`]: () => begin(inModel(work, work.world || "paper")) });
}

const world = find("select", "world");
fill(world, h("option", { value: "" }, "automatic"), ...setup.worlds.map(({ id }) => h("option", {}, id)));
world.addEventListener("change", () => commit({ ...current(), world: world.value }));

document.addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.matches("textarea, [type=text], dialog *");
  const key = event.key.toLowerCase();
  if (typing || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  shownHistory()?.move(key === "y" || event.shiftKey ? 1 : -1);
});
onFiles(document.documentElement, openFiles);
onChosen("files", openFiles);

watch((work) => {
  showTools(work);
  const rebuilt = showEditor(work);
  world.value = work.world;
  find("label", "world-field").hidden = work.task.form !== "analogy";
  showUndo();
  solve(work, rebuilt);
});
watchPages(showUndo);
watchScreen(showUndo);
await Promise.all([restore(inModel(welcome, "paper")), restorePages()]);
