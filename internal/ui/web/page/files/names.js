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

/**
 * Takes pictures whose names say nothing in the order of those names: before, after, ..., query.
 * @param {string[]} paths
 */
function inOrder(paths) {
  if (paths.length < 3 || paths.length % 2 === 0) {
    throw new Error(`A task is pairs of before and after pictures and then a query, so 3, 5, 7… pictures, not ${paths.length}. `
      + "To use one picture, drop it on a board. To solve pages of puzzles, drop them under “Solve a sheet”.");
  }
  const train = Array.from({ length: (paths.length - 1) / 2 }, (_, i) => ({ input: paths[2 * i], output: paths[2 * i + 1] }));
  const warning = `The names do not say which picture is which, so they were taken in order: ${paths[0]} before, ${paths[1]} after, and ${paths.at(-1)} as the query.`;
  return { task: analogyOf(train, [{ input: paths[paths.length - 1] }]), warning };
}

/**
 * Returns the task, in which a picture that is missing is a blank sheet, and what the user should be told of it.
 * @param {string[]} paths
 * @returns {{ task: Task, warning?: string }}
 */
export function arrange(paths) {
  const named = paths.toSorted(byName).map(parseName);
  const [choices, truths, queries, befores, afters, others] = ["choice", "truth", "query", "before", "after", undefined]
    .map((wanted) => named.filter(({ role }) => role === wanted));
  if (!befores.length && !afters.length) return inOrder(named.map(({ path }) => path));
  if (!queries.length && others.length === 1) queries.push(...others.splice(0));
  if (queries.length === 1 && truths.length > 1) choices.push(...truths.splice(0)); // answer-a.png, answer-b.png
  if (queries.length === 1 && !choices.length && others.length > 1) choices.push(...others.splice(0));
  if (befores.length === 1 && afters.length === 1) afters[0].rest = befores[0].rest;

  /** @type {string[]} */
  const warnings = [];
  /** @type {(list: typeof named, rest: string) => string | undefined} removes and returns a picture's partner */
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
