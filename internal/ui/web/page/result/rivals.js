// When two programs fit the examples but answer differently, shows both answers, each with an example that would
// rule out the other.

import { fill, find, h } from "../dom.js";
import { addExample } from "../editor/analogy.js";
import { arrow, asBoard, drawnView, view } from "../editor/view.js";
import { current, editTask, lookOf } from "../task/work.js";

/**
 * Says where two grids differ, since the difference may be too small to notice.
 * @param {Grid} one
 * @param {Grid} other
 */
function difference(one, other) {
  if (one.length !== other.length || one[0].length !== other[0].length) return "They differ in size.";
  const cells = one.flatMap((row, y) => row.flatMap((digit, x) => (digit === other[y][x] ? [] : `${digit} or ${other[y][x]} at (${x}, ${y})`)));
  return `They differ in ${cells.length} ${cells.length > 1 ? "cells" : "cell"}: ${cells.slice(0, 3).join("; ")}${cells.length > 3 ? "…" : "."}`;
}

/**
 * @param {Work} work
 * @param {Outcome} [outcome]
 */
export function showRivals(work, outcome) {
  const panel = find("section", "rivals");
  const index = outcome?.answers.findIndex((answer) => answer?.rival) ?? -1;
  const answer = outcome?.answers[index];
  const hadFocus = panel.contains(document.activeElement);
  panel.hidden = !answer?.rival;
  if (!answer?.rival) {
    if (hadFocus) document.getElementById("add-example")?.focus();
    return;
  }
  const { rival, settle } = answer;
  const [query, look] = [work.task.test[index].input, lookOf(work)];
  const solved = outcome?.result?.status === "solved";

  /**
   * @param {"answer" | "rival"} key
   * @param {string} caption
   * @param {Drawn} drawn
   */
  function column(key, caption, drawn) {
    // If the server gave no input that tells the two programs apart, use the query.
    const example = settle ? { input: settle.input, output: settle[key] } : { input: query, output: asBoard(drawn, query) };
    const add = () => {
      // Do nothing if the task has changed since this was shown, as on the second click of a double click.
      if (current().task === work.task) editTask((task) => ({ ...task, train: [...task.train, { ...example, emptyMeant: true }] }));
    };
    const label = settle ? "Add this example" : "Add as an example";
    const text = drawn.program.join(" ");
    return h("div", {},
      h("figure", {}, h("figcaption", {}, caption), drawnView(drawn, query, look)),
      h("code", { title: text }, text.length > 120 ? `${text.slice(0, 120)}…` : text),
      settle && h("figure", {},
        h("figcaption", {}, "An example of it"),
        h("div", { class: "pair" }, view(example.input, look), arrow(), view(example.output, look))),
      h("button", { id: `settle-${key}`, "aria-label": `${label}: ${caption}`, click: add }, label));
  }

  // The user then draws what the query should become.
  const neither = () => {
    if (current().task !== work.task) return;
    addExample(query);
    find("figure", `after-${work.task.train.length}`).querySelector(/** @type {"canvas"} */ ('[tabindex="0"]'))?.focus();
  };

  const which = work.task.test.length > 1 ? ` to query ${index + 1}` : "";
  fill(panel,
    h("h2", {}, `Which answer${which} did you mean?`),
    answer.grid && rival.grid && h("p", { class: "muted" }, difference(answer.grid, rival.grid)),
    h("div", { class: "duo" }, column("answer", solved ? "The answer" : "Best guess", answer), column("rival", solved ? "A rival" : "Second guess", rival)),
    h("button", { id: "settle-neither", click: neither }, "Neither: I will draw it"));
}
