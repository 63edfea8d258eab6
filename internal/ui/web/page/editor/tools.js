// The tools: a set for each kind of board that the task has.

import { fill, find, h, option } from "../dom.js";
import { iconOf } from "../server.js";
import { boardsOf, isList, kindOf } from "../task/task.js";
import { lookOf, worldOf } from "../task/work.js";
import { stamp, stamps } from "./stamps.js";

/** ARC's colours, by digit: the name, the cell's colour and the digit's colour. */
export const palette = [
  ["black", "#000000", "#fff"], ["blue", "#0074d9", "#fff"], ["red", "#ff4136", "#000"], ["green", "#2ecc40", "#000"],
  ["yellow", "#ffdc00", "#000"], ["grey", "#aaaaaa", "#000"], ["pink", "#f012be", "#000"], ["orange", "#ff851b", "#000"],
  ["azure", "#7fdbff", "#000"], ["maroon", "#870c25", "#fff"],
];

// The most shapes in the toolbar, which is as many as a world can have.
const maxShapes = 100;

const inks = { Black: "#111111", Red: "#d62828", Green: "#1a8a3c", Blue: "#1f56d6" };

/** What the next edit uses. An empty shape erases. */
export const tool = {
  shape: "circle",
  /** @type {Omit<BoardObject, "shape" | "x" | "y">} */
  traits: { colour: "red" },
  ink: inks.Black,
  /** How to draw on a picture: "pen", "eraser", "line", or the name of a stamp. */
  way: "pen",
  /** @type {import("./stamps.js").StampStyle} */
  style: { size: 0.5, turn: 0, fill: -1 },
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
 * Makes a drop-down list that sets one field of some settings.
 * @template Settings
 * @template {keyof Settings & string} K
 * @param {string} id
 * @param {string} label
 * @param {Settings} settings
 * @param {K} key
 * @param {[Settings[K], string][]} values
 */
function dropDown(id, label, settings, key, values) {
  const select = h("select", { id: `${id}-${key}` }, ...values.map(([value, text]) => h("option", { selected: value === settings[key] }, text)));
  const choose = () => (settings[key] = values[select.selectedIndex][0]);
  select.addEventListener("change", choose);
  choose();
  return h("label", { class: "group" }, h("span", { class: "label" }, label), select);
}

/** @type {<T>(values: T[], text: (value: T) => string) => [T, string][]} */
const named = (values, text) => values.map((value) => [value, text(value)]);

const turns = named([45, 90, 135, 180, 225, 270, 315], (turn) => `${turn}°`);

/** @param {Look} look */
function traits({ world }) {
  const colours = worldOf(world)?.primitives.filter((name) => name.startsWith("to-")).map((name) => name.slice(3)) ?? [];
  return [
    dropDown("trait", "Colour", tool.traits, "colour", [[undefined, "its own"], ...named(colours, String)]),
    dropDown("trait", "Turn", tool.traits, "turn", [[undefined, "0°"], ...turns]),
    dropDown("trait", "Size", tool.traits, "scale", [[undefined, "normal"], [0.5, "half"], [2, "double"]]),
    dropDown("trait", "Copies", tool.traits, "count", [[undefined, "1"], ...named([2, 3, 4, 5, 6, 8, 9], String)]),
    dropDown("trait", "Mirrored", tool.traits, "mirrored", [[undefined, "no"], [true, "yes"]]),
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

/** @param {string} way */
function chooseWay(way) {
  tool.way = way;
  // A stamp needs only a tap, so a finger that drags may scroll.
  find("div", "task").classList.toggle("stamping", way in stamps);
}

/** @param {string} shape */
function stampIcon(shape) {
  const canvas = h("canvas", { width: 60, height: 60 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.lineWidth = 3;
  stamp(pen, shape, { x: 0.5, y: 0.5 }, { size: 0.66, turn: 0, fill: -1 }, "");
  return canvas;
}

/** @param {Work} work */
function pictureTools({ world }) {
  const pens = Object.entries(inks).map(([name, ink]) => {
    const dot = h("i", { class: "dot" });
    dot.style.background = ink;
    return option("ink", `${name} pen`, h("span", {}, dot, h("span", { class: "optional" }, name)), ink === tool.ink, () => (tool.ink = ink));
  });
  /** @type {(name: string, label: string, face: Node) => HTMLElement} */
  const way = (name, label, face) => option("way", label, face, name === tool.way, () => chooseWay(name));
  const ways = [
    way("pen", "Freehand", h("span", {}, "Pen")),
    way("line", "Straight line", h("span", {}, "Line")),
    ...Object.keys(stamps).map((shape) => way(shape, `Stamp: ${shape}`, stampIcon(shape))),
    way("eraser", "Eraser", h("span", {}, "Erase")),
  ];
  return [
    group("Colour", pens),
    group("Way to draw", ways),
    h("div", { class: "group stamp-style" },
      dropDown("stamp", "Size", tool.style, "size", [[0.1, "dot"], [0.25, "small"], [0.5, "medium"], [0.8, "large"]]),
      dropDown("stamp", "Fill", tool.style, "fill", [[-1, "none"], [0, "white"], [0.4, "shaded"], [1, "solid"]]),
      dropDown("stamp", "Turn", tool.style, "turn", [[0, "0°"], ...turns])),
    world === "paper" && h("span", { class: "muted" }, "The paper world sees no colour or size. Set the world to automatic to use them."),
  ];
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
let shownForm = "";

/** @param {Work} work */
export function showTools(work) {
  const boards = boardsOf(work.task);
  const kinds = new Set(boards.map(kindOf));
  const look = lookOf(work);
  const used = boards.filter(isList).flat().map((object) => object.shape);
  const shapes = [...new Set([...(worldOf(look.world)?.shapes ?? []), ...used])].slice(0, maxShapes);
  const wanted = JSON.stringify([[...kinds], work.world, shapes, work.task.form]);
  if (wanted === shown) return;
  if (work.task.form !== shownForm) chooseWay(work.task.form === "analogy" ? "pen" : "circle");
  [shown, shownForm] = [wanted, work.task.form];
  fill(find("div", "tools"),
    kinds.has("list") && h("div", { class: "tools" }, ...listTools(look, shapes)),
    kinds.has("picture") && h("div", { class: "tools" }, ...pictureTools(work)),
    kinds.has("grid") && h("div", { class: "tools" }, ...gridTools()));
}
