// Shows the objects that the server found in each picture, and how sure it was: in a table, and as boxes on the
// pictures.

import { fill, find, h } from "../dom.js";
import { boardAt, givenPlaces, isUnfinished } from "../task/task.js";
import { describeObject, idOf, nameOf, percent } from "../task/words.js";

// An object whose confidence is below this is marked as doubtful.
const sure = 0.8;

/** @param {Sighting} sighting */
function box({ object, box, confidence }) {
  const doubtful = confidence < sure;
  const element = h("span", { class: doubtful ? "box doubtful" : "box" }, h("span", {}, object.shape + (doubtful ? "?" : "")));
  const [left, top, width, height] = box.map((share) => `${100 * share}%`);
  Object.assign(element.style, { left, top, width, height });
  return element;
}

/** @param {Sighting} sighting */
function cells({ object, confidence, others = [] }) {
  const rest = others.map((other) => `${other.shape} ${percent(other.confidence)}`).join(", ");
  return [
    h("td", {}, `${describeObject(object)} at (${object.x}, ${object.y})`, !!rest && h("div", { class: "muted" }, `or ${rest}`)),
    h("td", {}, h("meter", { value: confidence, low: sure, optimum: 1, "aria-hidden": "true" }), ` ${percent(confidence)}`),
  ];
}

/**
 * @param {Work} work
 * @param {Outcome} [outcome]
 */
export function showReadings({ task }, outcome) {
  const places = givenPlaces(task);
  const sent = places.filter(({ role, index }) => !((role === "before" || role === "after") && isUnfinished(task.train[index])));
  const rows = places.flatMap((place) => {
    if (typeof boardAt(task, place) !== "string") return [];
    const sightings = outcome?.readings?.[sent.indexOf(place)];
    fill(find("span", `${idOf(place)}-boxes`), ...(sightings ?? []).map(box));
    if (!sightings) return [];
    const lines = sightings.length ? sightings.map(cells) : [[h("td", { colspan: 2 }, "nothing")]];
    return lines.map((line, j) => h("tr", {}, j === 0 && h("th", { scope: "rowgroup", rowspan: lines.length }, nameOf(task.form, place)), ...line));
  });
  fill(find("tbody", "sightings"), ...rows);
  find("details", "reader").hidden = !rows.length;
}
