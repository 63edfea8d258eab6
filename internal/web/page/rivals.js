// Where the examples allow two answers: both, and an example that rules one out.

import { fill, find, h } from "./dom.js";
import { arrow, asBoard, drawnView, view } from "./view.js";
import { editTask, lookOf } from "./work.js";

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
    if (hadFocus) find("button", "add-example").focus();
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
    // Where no other input is known to tell the two apart, the query does.
    const example = settle ? { input: settle.input, output: settle[key] } : { input: query, output: asBoard(drawn, query) };
    const add = () => editTask((task) => ({ ...task, train: [...task.train, example] }));
    const text = drawn.program.join(" ");
    return h("div", {},
      h("figure", {}, h("figcaption", {}, caption), drawnView(drawn, query, look)),
      h("code", { title: text }, text.length > 120 ? `${text.slice(0, 120)}…` : text),
      settle && h("figure", {},
        h("figcaption", {}, "An example of it"),
        h("div", { class: "pair" }, view(example.input, look), arrow(), view(example.output, look))),
      h("button", { id: `settle-${key}`, "aria-label": `Add the example that agrees with the ${key}`, click: add }, settle ? "Add this example" : "Add as an example"));
  }

  const which = work.task.test.length > 1 ? ` to query ${index + 1}` : "";
  fill(panel,
    h("h2", {}, `Which answer${which} did you mean?`),
    h("div", { class: "duo" }, column("answer", solved ? "The answer" : "Best guess", answer), column("rival", solved ? "A rival" : "Second guess", rival)));
}
