// The regular shapes that can be stamped on a picture, so that the figures of a puzzle come out alike.

/**
 * @typedef {object} StampStyle
 * @property {number} size the width, as a share of the board
 * @property {number} turn in degrees clockwise
 * @property {number} fill the share of ink in the colour inside; below 0, what is behind shows through
 */

/**
 * Returns corners around the origin, the first at the top.
 * @param {number} count
 * @param {number} [dent] the distance of every second corner
 */
function polygon(count, dent = 1) {
  return Array.from({ length: count }, (_, i) => {
    const [angle, radius] = [(2 * Math.PI * i) / count, i % 2 ? dent : 1];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
}

/** @type {Record<string, number[][]>} the corners of each shape, which is about 2 wide */
export const stamps = {
  circle: polygon(90),
  square: [[-0.85, -0.85], [0.85, -0.85], [0.85, 0.85], [-0.85, 0.85]],
  triangle: polygon(3).map(([x, y]) => [1.1 * x, 1.1 * y + 0.15]),
  pentagon: polygon(5),
  hexagon: polygon(6),
  star: polygon(10, 0.42),
  arrow: [[0, -1], [0.7, -0.1], [0.25, -0.1], [0.25, 1], [-0.25, 1], [-0.25, -0.1], [-0.7, -0.1]],
};

/**
 * Draws a shape with the pen's line.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} shape
 * @param {{ x: number, y: number }} centre as shares of the canvas
 * @param {StampStyle} style
 * @param {string} paper the colour of the background
 */
export function stamp(pen, shape, centre, { size, turn, fill }, paper) {
  const { width, height } = pen.canvas;
  const place = new DOMMatrix().translate(centre.x * width, centre.y * height).rotate(turn).scale((size * Math.min(width, height)) / 2);
  pen.beginPath();
  for (const [x, y] of stamps[shape]) {
    const corner = place.transformPoint({ x, y });
    pen.lineTo(corner.x, corner.y);
  }
  pen.closePath();
  if (fill >= 0) {
    Object.assign(pen, { fillStyle: paper }).fill();
    Object.assign(pen, { fillStyle: pen.strokeStyle, globalAlpha: fill }).fill();
  }
  Object.assign(pen, { globalAlpha: 1 }).stroke();
}
