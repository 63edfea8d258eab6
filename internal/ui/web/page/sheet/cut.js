// Cuts a figure out of the page, for a box that the user has drawn or changed.

// A frame is looked for this far to each side of the box's edge, as a share of the box.
const reach = 0.13;
// A pixel is ink if it is darker than this, of 255. The server has made the paper white.
const darkerThan = 190;
// A line is a side of a frame if this share of it is ink.
const lineShare = 0.9;
// What is inside a frame has at least this share of ink and of paper. Otherwise the frame is a figure: a plain square.
const leastContent = 0.002;

/**
 * Returns the part of a box that is inside a frame near its edges, or the box if there is none. So it need not be
 * drawn exactly, and its figure is placed as those that the server cut out are.
 * @param {ImageData} pixels
 * @param {Box} box in those pixels
 * @returns {Box}
 */
function insideFrame({ data, width, height }, box) {
  /** @type {(x: number, y: number) => boolean} */
  const isInk = (x, y) => x >= 0 && y >= 0 && x < width && y < height && data[4 * (y * width + x) + 1] < darkerThan;
  /**
   * Returns where a side of the frame is, looking from the inside out.
   * @param {0 | 1} axis 0 for the left or right side
   * @param {-1 | 1} outwards
   */
  function side(axis, outwards) {
    const [edge, margin] = [box[axis] + (outwards > 0 ? box[axis + 2] : 0), Math.round(reach * box[axis + 2])];
    const [from, length] = [box[1 - axis] + Math.round(reach * box[3 - axis]), Math.round((1 - 2 * reach) * box[3 - axis])];
    for (let step = -margin; step <= margin; step++) {
      const at = edge + outwards * step;
      let inked = 0;
      for (let along = from; along < from + length; along++) {
        // A line in a photograph strays by a pixel or so.
        inked += Number([0, 1, 2].some((stray) => (axis ? isInk(along, at + outwards * stray) : isInk(at + outwards * stray, along))));
      }
      if (inked >= lineShare * length) return at - outwards;
    }
    return NaN;
  }
  const [left, right, top, bottom] = [side(0, -1), side(0, 1), side(1, -1), side(1, 1)];
  let inked = 0;
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) inked += Number(isInk(x, y));
  }
  const share = inked / ((right - left + 1) * (bottom - top + 1));
  return share > leastContent && share < 1 - leastContent ? [left, top, right - left + 1, bottom - top + 1] : box;
}

/**
 * @param {HTMLImageElement} page
 * @param {Box} box
 */
function canvasOf(page, [left, top, width, height]) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, width, height);
  pen.drawImage(page, -left, -top);
  return pen;
}

/**
 * Returns the figure in a box, as a data URL.
 * @param {HTMLImageElement} page
 * @param {Box} box
 */
export function cut(page, [left, top, width, height]) {
  const margin = Math.ceil(reach * Math.max(width, height)) + 2;
  const around = canvasOf(page, [left - margin, top - margin, width + 2 * margin, height + 2 * margin]);
  const inside = insideFrame(around.getImageData(0, 0, around.canvas.width, around.canvas.height), [margin, margin, width, height]);
  return canvasOf(page, [left - margin + inside[0], top - margin + inside[1], inside[2], inside[3]]).canvas.toDataURL();
}
