// A board that is a picture, which can be drawn on.

import { arrows, clamp, h, isShortcut, notify, onDrag, speak } from "../dom.js";
import { backgroundOf } from "./background.js";
import { stamp, stamps } from "./stamps.js";
import { tool } from "./tools.js";

/** @type {typeof arrows} */
const diagonals = { q: [-1, -1], e: [1, -1], z: [-1, 1], c: [1, 1] };

/** Returns the number of steps across the board. A key moves the pen by one, and lines and stamps keep to them. */
const steps = () => (tool.way === "line" ? 12 : tool.way in stamps ? 6 : 30);

/** @param {{ x: number, y: number }} point */
function snapped(point) {
  const [x, y] = [point.x, point.y].map((share) => clamp(Math.round(share * steps()), 1, steps() - 1) / steps());
  return { x, y };
}

/**
 * @param {string} id
 * @param {string} name
 * @param {boolean} guides whether to draw the lines of the paper world's 3×3 board over the picture
 * @param {(picture: string) => void} commit
 * @returns {Editor<string>}
 */
export function pictureEditor(id, name, guides, commit) {
  const label = `${name}. Arrows move the pen, and Space lowers or lifts it, or stamps a shape.`;
  const canvas = h("canvas", { class: "board", id: `${id}-sheet`, width: 300, height: 300, tabindex: 0, role: "application", "aria-label": label });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  const nib = h("span", { class: "nib" });
  let at = { x: 0.5, y: 0.5 };
  let down = false;
  /** @type {{ at: typeof at, pixels: ImageData, paper: string }} how things stood when the pen was lowered */
  let start;
  let shown = "";
  /** @type {(() => void)[] | undefined} what the user has done while a picture loads */
  let waiting;

  /** @param {() => void} action */
  const whenLoaded = (action) => (waiting ? waiting.push(action) : action());

  /** @param {string} picture replaces everything on the canvas, including an unfinished stroke */
  function load(picture) {
    const actions = (waiting = /** @type {(() => void)[]} */ ([]));
    shown = picture;
    down = nib.classList.toggle("down", false);
    const image = new Image();
    image.onerror = () => notify(`${name}: this browser cannot show the picture.`);
    image.onload = () => {
      if (actions !== waiting) return;
      Object.assign(canvas, { width: image.naturalWidth, height: image.naturalHeight });
      pen.drawImage(image, 0, 0);
      waiting = undefined;
      for (const action of actions) action();
    };
    image.src = picture;
  }

  /** @param {number} x @param {number} y */
  function moveTo(x, y) {
    /** @type {(from: typeof at, to: typeof at) => void} */
    const line = (from, to) => {
      pen.beginPath();
      pen.moveTo(from.x * canvas.width, from.y * canvas.height);
      pen.lineTo(to.x * canvas.width + 0.01, to.y * canvas.height); // a line of no length leaves no dot
      pen.stroke();
    };
    if (down && (tool.way === "pen" || tool.way === "eraser")) {
      line(at, { x, y });
    } else if (down) {
      pen.putImageData(start.pixels, 0, 0); // a line or a stamp follows the pen until that is lifted
      if (tool.way === "line") line(snapped(start.at), snapped({ x, y }));
      else stamp(pen, tool.way, snapped({ x, y }), tool.style, start.paper);
    }
    at = { x, y };
    Object.assign(nib.style, { left: `${100 * x}%`, top: `${100 * y}%` });
  }

  function lower() {
    const pixels = pen.getImageData(0, 0, canvas.width, canvas.height);
    start = { at, pixels, paper: backgroundOf(pixels) };
    const erases = tool.way === "eraser";
    const clears = erases && start.paper === "transparent";
    pen.globalCompositeOperation = clears ? "destination-out" : "source-over";
    pen.strokeStyle = erases && !clears ? start.paper : tool.ink;
    pen.lineWidth = Math.max(canvas.width, canvas.height) / (erases ? 10 : 85);
    pen.lineCap = pen.lineJoin = "round";
    down = nib.classList.toggle("down", true);
    moveTo(at.x, at.y);
  }

  function lift() {
    if (!down) return;
    down = nib.classList.toggle("down", false);
    // A photo stays a JPEG, which is smaller and quicker to make.
    shown = canvas.toDataURL(shown.startsWith("data:image/jpeg") ? "image/jpeg" : "image/png", 0.95);
    commit(shown);
  }

  onDrag(canvas, (x, y, first) => whenLoaded(() => {
    if (first) lift();
    moveTo(x, y);
    if (first) lower();
  }), () => whenLoaded(lift), () => load(shown));

  canvas.addEventListener("blur", () => whenLoaded(lift));
  canvas.addEventListener("keydown", (event) => {
    const move = arrows[event.key] ?? diagonals[event.key.toLowerCase()];
    if (isShortcut(event) || !(move || event.key === " " || event.key === "Enter")) return;
    event.preventDefault();
    whenLoaded(() => {
      if (move) return moveTo(clamp(at.x + move[0] / steps(), 0, 1), clamp(at.y + move[1] / steps(), 0, 1));
      const stamping = tool.way in stamps;
      (down ? lift : lower)();
      if (stamping) lift();
      speak(stamping ? `Stamped a ${tool.way}` : down ? "Pen down" : "Pen up");
    });
  });
  moveTo(at.x, at.y);

  return {
    element: h("div", { class: "frame" }, canvas, guides && h("span", { class: "guides" }), h("span", { class: "boxes", id: `${id}-boxes`, "aria-hidden": "true" }), nib),
    show(picture) {
      if (picture !== shown) load(picture);
    },
  };
}
