// Makes a task of pictures alone, by what their names say.

import { analogyOf, blankSheet } from "../task/task.js";

// The words for each role. A name takes the first role that it has a word for, so test-output.png is a right answer.
const words = /** @type {const} */ ([
  ["choice", /choice|option|candidate/],
  ["truth", /expected|answer|solution|(query|question|test)[^a-z]*(after|output)/],
  ["query", /(query|question|(?<![a-z])test)([^a-z]*(before|input))?/],
  ["before", /before|input|(?<![a-z])in(?![a-z])/],
  ["after", /after|output|(?<![a-z])out(?![a-z])/],
]);

/** Orders names as a file manager does: task2 before Task10. */
export const byName = new Intl.Collator("en", { numeric: true }).compare;

/**
 * Returns a picture's role, and the rest of its name, which it shares with its partner.
 * @param {string} path
 */
export function parseName(path) {
  const [name, ...folders] = path.toLowerCase().replace(/\.[^./]*$/, "").split("/").reverse();
  // The role is in the file's name, or else in that of its folder, as in before/1.png.
  for (const [part, other] of [[name, folders[0] ?? ""], [folders[0] ?? "", name]]) {
    const [role, word] = words.find(([, word]) => word.test(part)) ?? [];
    if (word) return { path, role, rest: `${other} ${part.replace(word, " ")}`.match(/[1-9]\d*|\p{L}+/gu)?.join(" ") ?? "" };
  }
  return { path, role: undefined, rest: name };
}

/** @typedef {ReturnType<typeof parseName>} Named */

/**
 * Gives roles to pictures of which none is named as an example, in the order of their names: before, after, ..., query.
 * Those named as a choice, a right answer or the query stay so, unless that leaves too few for an example.
 * @param {Named[]} named
 * @returns {{ named: Named[], warning?: string }}
 */
function inOrder(named) {
  /** @param {Named["role"]} wanted */
  const having = (wanted) => named.filter(({ role }) => role === wanted);
  const figures = having(undefined).length > 1 ? [...having(undefined), ...having("query")] : named.filter(({ role }) => role !== "choice");
  if (figures.length < 3 || figures.length % 2 === 0) {
    throw new Error(`An analogy is pairs of before and after pictures and then a query, so 3, 5, 7… pictures, not ${figures.length}. `
      + "For a matrix, a series or an odd one out, start one and drop the pictures on its first board. To solve pages of puzzles, drop them under “Solve a sheet”.");
  }
  /** @type {Named[]} */
  const ordered = figures.map(({ path }, i) => ({ path, role: i === figures.length - 1 ? "query" : i % 2 ? "after" : "before", rest: String(i >> 1) }));
  const [before, after, query] = [0, 1, figures.length - 1].map((i) => figures[i].path);
  return {
    named: [...ordered, ...named.filter((picture) => !figures.includes(picture))],
    warning: `The names do not say which picture is which, so they were taken in order: ${before} before, ${after} after, and ${query} as the query.`,
  };
}

/**
 * Returns the task, in which a picture that is missing is a blank sheet, and what the user should be told of it.
 * @param {string[]} paths
 * @returns {{ task: Task, warning?: string }}
 */
export function arrange(paths) {
  const parsed = paths.toSorted(byName).map(parseName);
  const { named, warning } = parsed.some(({ role }) => role === "before" || role === "after") ? { named: parsed } : inOrder(parsed);
  const [choices, truths, queries, befores, afters, others] = ["choice", "truth", "query", "before", "after", undefined]
    .map((wanted) => named.filter(({ role }) => role === wanted));
  if (!queries.length && others.length === 1) queries.push(...others.splice(0));
  if (queries.length === 1 && truths.length > 1) choices.push(...truths.splice(0)); // answer-a.png, answer-b.png
  if (queries.length === 1 && !choices.length && others.length > 1) choices.push(...others.splice(0));
  if (befores.length === 1 && afters.length === 1) afters[0].rest = befores[0].rest;

  const warnings = warning ? [warning] : [];
  /** @type {(list: Named[], rest: string) => string | undefined} removes and returns a picture's partner */
  const take = (list, rest) => {
    const index = list.findIndex((picture) => picture.rest === rest);
    return index < 0 ? undefined : list.splice(index, 1)[0].path;
  };
  const train = [...befores, ...afters].map(({ rest }) => rest).sort(byName).flatMap((rest) => {
    const [input, output] = [take(befores, rest), take(afters, rest)];
    if (!input && !output) return [];
    if (!input || !output) warnings.push(`${input ?? output} has no picture ${input ? "after" : "before"} the change, so that board is empty.`);
    return { input: input ?? blankSheet, output: output ?? blankSheet };
  });
  /** @type {Question[]} */
  const test = queries.map(({ path, rest }) => ({ input: path, output: queries.length === 1 ? truths.pop()?.path : take(truths, rest) }));
  if (!test.length) {
    test.push({ input: blankSheet });
    warnings.push("No picture is named query or question, so that board is empty.");
  }
  if (test.length === 1 && choices.length) test[0].choices = choices.splice(0).map(({ path }) => path);
  const unused = [...choices, ...truths, ...others].map(({ path }) => path);
  if (unused.length) warnings.push(`Not used: ${unused.join(", ")}.`);
  return { task: analogyOf(train, test), warning: warnings.join("\n") || undefined };
}
