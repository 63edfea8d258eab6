// The tools: a set for each kind of board that the task has.

import { fill, find, h, option } from "./dom.js";
import { iconOf } from "./server.js";
import { boardsOf, isList, kindOf } from "./task.js";
import { lookOf, worldOf } from "./work.js";

/** ARC's colours, by digit: the name, the cell's colour and the digit's colour. */
export const palette = [
  ["black", "#000000", "#fff"], ["blue", "#0074d9", "#fff"], ["red", "#ff4136", "#000"], ["green", "#2ecc40", "#000"],
  ["yellow", "#ffdc00", "#000"], ["grey", "#aaaaaa", "#000"], ["pink", "#f012be", "#000"], ["orange", "#ff851b", "#000"],
  ["azure", "#7fdbff", "#000"], ["maroon", "#870c25", "#fff"],
];

// The most shapes in the toolbar, which is as many as a world can have.
const maxShapes = 100;

const inks = { Black: "#111111", Red: "#d62828", Green: "#1a8a3c", Blue: "#1f56d6" };

/** What the next edit uses. An empty shape or ink erases. */
export const tool = {
  shape: "circle",
  /** @type {Omit<BoardObject, "shape" | "x" | "y">} */
  traits: { colour: "red" },
  ink: inks.Black,
  colour: 1,
  floods: false,
};

/**
 * @param {string} label
 * @param {HTMLElement[]} options
 */
function group(label, options) {
  return h("div", { class: "group", role: "radiogroup", "aria-label": label }, ...options);
}

/**
 * @template {"colour" | "turn" | "scale" | "count" | "mirrored"} K
 * @param {string} label
 * @param {K} key
 * @param {[BoardObject[K], string][]} values
 */
function trait(label, key, values) {
  const select = h("select", { id: `trait-${key}` }, ...values.map(([value, text]) => h("option", { selected: value === tool.traits[key] }, text)));
  const choose = () => (tool.traits = { ...tool.traits, [key]: values[select.selectedIndex][0] });
  select.addEventListener("change", choose);
  choose();
  return h("label", { class: "group" }, h("span", { class: "label" }, label), select);
}

/** @param {Look} look */
function traits({ world }) {
  const colours = worldOf(world)?.primitives.filter((name) => name.startsWith("to-")).map((name) => name.slice(3)) ?? [];
  /** @type {<T>(values: T[], text: (value: T) => string) => [T, string][]} */
  const named = (values, text) => values.map((value) => [value, text(value)]);
  return [
    trait("Colour", "colour", [[undefined, "its own"], ...named(colours, String)]),
    trait("Turn", "turn", [[undefined, "0°"], ...named([45, 90, 135, 180, 225, 270, 315], (turn) => `${turn}°`)]),
    trait("Size", "scale", [[undefined, "normal"], [0.5, "half"], [2, "double"]]),
    trait("Copies", "count", [[undefined, "1"], ...named([2, 3, 4, 5, 6, 8, 9], String)]),
    trait("Mirrored", "mirrored", [[undefined, "no"], [true, "yes"]]),
  ];
}

/**
 * @param {Look} look
 * @param {string[]} shapes
 */
function listTools(look, shapes) {
  if (tool.shape && !shapes.includes(tool.shape)) tool.shape = shapes[0];
  const options = shapes.map((shape) =>
    option("shape", shape, h("img", { src: iconOf({ shape, scale: look.scene ? 1.41 : undefined }, look.world), alt: "" }), shape === tool.shape, () => (tool.shape = shape)));
  const eraser = option("shape", "Eraser", h("span", {}, "Erase"), !tool.shape, () => (tool.shape = ""));

  const name = h("input", { type: "text", id: "other-shape", maxlength: 40, placeholder: "Other shape", "aria-label": "Other shape, by any name", autocapitalize: "off" });
  name.addEventListener("input", () => {
    tool.shape = name.value.trim().toLowerCase();
    for (const radio of document.getElementsByName("shape")) Object.assign(radio, { checked: radio.id === `shape-${tool.shape || "Eraser"}` });
  });
  return [group("Shape", [...options, eraser, name]), ...(look.scene ? traits(look) : [])];
}

function pictureTools() {
  const pens = Object.entries(inks).map(([name, ink]) => {
    const dot = h("i", { class: "dot" });
    dot.style.background = ink;
    return option("ink", `${name} pen`, h("span", {}, dot, name), ink === tool.ink, () => (tool.ink = ink));
  });
  const eraser = option("ink", "Eraser", h("span", {}, "Erase"), !tool.ink, () => (tool.ink = ""));
  return [group("Pen", [...pens, eraser]), h("span", { class: "muted" }, "Draw on a board, or drop a picture on it.")];
}

function gridTools() {
  const swatches = palette.map(([name, background, color], digit) => {
    const swatch = h("span", { class: "swatch" }, String(digit));
    Object.assign(swatch.style, { background, color });
    return option("colour", `${digit} ${name}`, swatch, digit === tool.colour, () => (tool.colour = digit));
  });
  const brushes = ["Paint", "Fill"].map((name) => {
    const floods = name === "Fill";
    return option("brush", name, h("span", {}, name), floods === tool.floods, () => (tool.floods = floods));
  });
  return [group("Colour", swatches), group("Brush", brushes)];
}

let shown = "";

/** @param {Work} work */
export function showTools(work) {
  const boards = boardsOf(work.task);
  const kinds = new Set(boards.map(kindOf));
  const look = lookOf(work);
  const used = boards.filter(isList).flat().map((object) => object.shape);
  const shapes = [...new Set([...(worldOf(look.world)?.shapes ?? []), ...used])].slice(0, maxShapes);
  const wanted = JSON.stringify([[...kinds], look.world, shapes]);
  if (wanted === shown) return;
  shown = wanted;
  fill(find("div", "tools"),
    kinds.has("list") && h("div", { class: "tools" }, ...listTools(look, shapes)),
    kinds.has("picture") && h("div", { class: "tools" }, ...pictureTools()),
    kinds.has("grid") && h("div", { class: "tools" }, ...gridTools()));
}
