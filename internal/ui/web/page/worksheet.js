// The screen on which a worksheet is made, previewed and printed. Each change to its form makes the sheet again.

import { enable, fill, find, h, messageOf, onClicks } from "./dom.js";
import { decodeURL } from "./files/pictures.js";
import { download } from "./files/transfer.js";
import { watchScreen } from "./screens.js";
import { post, setup } from "./server.js";
import { openSheets } from "./sheet/load.js";
import { counted } from "./task/words.js";

const form = find("form", "order");
const [progress, status] = [find("progress", "order-progress"), find("p", "order-status")];

/** @type {{ sheet: Worksheet, name: string } | undefined} the last that was made, if it is as the form asks */
let made;
/** @type {AbortController | undefined} */
let making;

/** Returns the server's form of what is asked for. */
function readOrder() {
  const fields = new FormData(form);
  const [count, difficulty, choices, seed] = ["count", "difficulty", "choices", "seed"].map((name) => Number(fields.get(name)));
  const [title, paper] = ["title", "paper"].map((name) => String(fields.get(name)).trim());
  return { count, difficulty, choices, seed, title, paper, forms: fields.getAll("forms"), rules: fields.getAll("rules") };
}

const showsKey = () => find("input", "show-key").checked;

function showPages() {
  for (const button of find("div", "order-actions").querySelectorAll("button")) enable(button, Boolean(made));
  find("div", "preview").classList.toggle("stale", !made);
  find("button", "order-print").textContent = showsKey() ? "Print the key" : "Print the puzzles";
  if (!made) return;
  const [what, { pages }] = showsKey() ? ["key", made.sheet.key] : ["puzzles", made.sheet.puzzles];
  fill(find("div", "preview"), ...pages.map((src, i) => h("img", { src, alt: `Page ${i + 1} of the ${what}` })));
}

/**
 * @param {string} text
 * @param {boolean} [bad]
 */
function say(text, bad = false) {
  Object.assign(status, { textContent: bad ? `✗ ${text}` : text, className: bad ? "bad" : "muted" });
}

async function make() {
  making?.abort();
  const { signal } = (making = new AbortController());
  const order = readOrder();
  made = undefined;
  showPages();
  Object.assign(progress, { max: order.count, value: 0 });
  find("span", "rule-count").textContent = order.rules.length ? `${order.rules.length} chosen` : "any";
  const invalid = form.querySelector(/** @type {"input"} */ ("input:invalid"));
  if (invalid) return say(`${invalid.labels?.[0].textContent?.trim()}: ${invalid.validationMessage}`, true);
  if (!order.forms.length) return say("Choose at least one form.", true);
  say("Making the puzzles…");
  try {
    for await (const { made: done, worksheet } of post("worksheet", {}, JSON.stringify(order), signal)) {
      if (done) progress.value = done;
      if (!worksheet) continue;
      made = { sheet: worksheet, name: order.title.match(/[\p{L}\p{N}]+/gu)?.join("-").toLowerCase() ?? "worksheet" };
      find("div", "preview").dataset.paper = order.paper;
      say(`${counted(order.count, "puzzle")} on ${counted(worksheet.puzzles.pages.length, "page")}.`);
      showPages();
    }
  } catch (error) {
    if (!signal.aborted) say(messageOf(error), true);
  }
}

fill(find("div", "order-rules"), ...setup.worksheet.rules.map(({ name, doc }) =>
  h("label", { title: doc }, h("input", { type: "checkbox", name: "rules", value: name, id: `rule-${name}` }), ` ${name}`)));
find("input", "order-count").max = String(setup.worksheet.maxPuzzles);
find("input", "order-title").placeholder = setup.worksheet.title;
if (/-(US|CA|MX|PH)$/.test(navigator.language)) find("select", "order-paper").value = "letter";

form.addEventListener("change", make);
form.addEventListener("submit", (event) => event.preventDefault());
find("div", "order-shown").addEventListener("change", showPages);
onClicks({
  "order-again": () => {
    find("input", "order-seed").value = String(Math.ceil(Math.random() * 99_999));
    make();
  },
  "order-print": () => made && print(),
  "order-pdf": () => made && download(`${made.name}.pdf`, made.sheet.puzzles.pdf),
  "order-key": () => made && download(`${made.name}-key.pdf`, made.sheet.key.pdf),
  "order-solve": () => made && openSheets([decodeURL(made.sheet.puzzles.pdf, `${made.name}.pdf`)]),
});
watchScreen((screen) => screen === "worksheet" && !making && make());
