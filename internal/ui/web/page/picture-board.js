// A board that is a picture, which can be drawn on.

import { arrows, clamp, h, isShortcut, notify, onDrag, speak } from "./dom.js";
import { tool } from "./tools.js";

/** @type {typeof arrows} */
const diagonals = { q: [-1, -1], e: [1, -1], z: [-1, 1], c: [1, 1] };
/** The share of the board that a key moves the pen by. */
const stride = 1 / 30;

/**
 * @param {string} id
 * @param {string} name
 * @param {boolean} guides whether to draw the lines of the paper world's 3×3 board over the picture
 * @param {(picture: string) => void} commit
 * @returns {Editor<string>}
 */
export function pictureEditor(id, name, guides, commit) {
  const label = `${name}. Arrows move the pen, and Space lowers or lifts it.`;
  const canvas = h("canvas", { class: "board", id: `${id}-sheet`, width: 300, height: 300, tabindex: 0, role: "application", "aria-label": label });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  const nib = h("span", { class: "nib" });
  let at = { x: 0.5, y: 0.5 };
  let down = false;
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
    if (down) {
      pen.beginPath();
      pen.moveTo(at.x * canvas.width, at.y * canvas.height);
      pen.lineTo(x * canvas.width + 0.01, y * canvas.height); // a line of no length leaves no dot
      pen.stroke();
    }
    at = { x, y };
    Object.assign(nib.style, { left: `${100 * x}%`, top: `${100 * y}%` });
  }

  function lower() {
    // The eraser paints in the background colour, which is taken from a corner of the picture.
    const [red, green, blue, alpha] = pen.getImageData(2, 2, 1, 1).data;
    pen.globalCompositeOperation = tool.ink || alpha ? "source-over" : "destination-out";
    pen.strokeStyle = tool.ink || `rgb(${red} ${green} ${blue})`;
    pen.lineWidth = Math.max(canvas.width, canvas.height) / (tool.ink ? 85 : 10);
    pen.lineCap = "round";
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
      if (move) return moveTo(clamp(at.x + stride * move[0], 0, 1), clamp(at.y + stride * move[1], 0, 1));
      (down ? lift : lower)();
      speak(down ? "Pen down" : "Pen up");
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
