// Shows a solve's outcome on the cards: the answers, the scores of choices, and which examples do not fit.

import { fill, find, h, speak } from "./dom.js";
import { download } from "./files.js";
import { describe, idOf } from "./task.js";
import { blankView, drawnView, view } from "./view.js";
import { lookOf } from "./work.js";

/**
 * @param {Work} work
 * @param {number} index
 * @param {Outcome} [outcome]
 */
function showAnswer(work, index, outcome) {
  const [query, look] = [work.task.test[index], lookOf(work)];
  const answer = outcome?.answers[index];
  const verdict = outcome?.result?.answers[index];
  const guess = outcome?.result && outcome.result.status !== "solved";
  const caption = answer && guess ? "Best guess" : answer?.rival ? "One possible answer" : "Answer";
  const figure = find("figure", `answer-${index}`);
  figure.classList.toggle("marked", Boolean(answer));
  fill(figure,
    h("figcaption", {}, caption),
    answer ? drawnView(answer, query.input, look) : blankView("?"),
    !!answer && h("div", { class: "group" },
      h("button", { class: "small", id: `answer-${index}-png`, "aria-label": `Download answer ${index + 1} as a picture`, click: () => download("answer.png", answer.picture) }, "Download"),
      h("button", { class: "small", id: `answer-${index}-json`, "aria-label": `Download answer ${index + 1} as JSON`, click: () => download("answer.json", answer.grid ?? answer.objects ?? []) }, "as JSON")),
    query.output !== undefined && h("details", {}, h("summary", {}, "The file's answer"), view(query.output, look)));

  query.choices?.forEach((_, choice) => {
    const id = idOf({ role: "choice", index, choice });
    const [score, best] = [verdict?.choices?.[choice].score, (verdict?.choice ?? verdict?.guess) === choice];
    find("figure", id).classList.toggle("marked", best);
    find("span", `${id}-verdict`).textContent = score === undefined ? "" : `: ${Math.round(100 * score)}%${!best ? "" : verdict?.guess === undefined ? " ✓" : " (a guess)"}`;
  });
}

/**
 * @param {Work} work
 * @param {number} index
 * @param {Outcome} [outcome]
 */
function showCheck(work, index, outcome) {
  const check = outcome?.checks?.[index];
  const wrong = outcome?.result?.nearest?.wrong[index]?.length;
  const unexplained = outcome?.result?.unexplained?.example === index;
  const note = find("div", `example-${index}-check`);
  fill(note,
    check?.fits && h("p", { class: "good" }, "✓ Your program fits"),
    check?.fits === false && h("div", { class: "pair" },
      h("p", { class: "bad" }, "✗ Your program draws this instead"), h("span"), drawnView(check, work.task.train[index].input, lookOf(work))),
    !!wrong && h("p", { class: "bad" }, `✗ The nearest program gets ${wrong} ${wrong > 1 ? "cells" : "cell"} wrong`),
    unexplained && h("p", { class: "bad" }, "✗ No program explains this one"));
  note.hidden = !note.hasChildNodes();
  find("article", `example-${index}`).classList.toggle("blamed", !note.hidden && !check?.fits);
}

/**
 * @param {Work} work
 * @param {Outcome} [outcome]
 */
export function showAnswers(work, outcome) {
  work.task.test.forEach((_, index) => showAnswer(work, index, outcome));
  work.task.train.forEach((_, index) => showCheck(work, index, outcome));
  // Tell screen readers the answers that are lists. A grid is too long to be read out after every edit.
  const lists = outcome?.answers.flatMap((answer) => (answer?.objects ? [`Answer: ${describe(answer.objects)}.`] : []));
  if (lists?.length) speak(lists.join(" "));
}
