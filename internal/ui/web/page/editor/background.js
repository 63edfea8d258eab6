// Finds the colour that the eraser paints in.

// The pixels that are looked at, along each side.
const samples = 48;

/**
 * Returns the commonest colour of a picture, or "transparent". Colours that differ only by noise count as one.
 * @param {ImageData} picture
 */
export function backgroundOf({ data, width, height }) {
  /** @type {Map<string, Uint8ClampedArray[]>} */
  const bins = new Map();
  for (let i = 0; i < samples * samples; i++) {
    const [x, y] = [(i % samples) * width, Math.floor(i / samples) * height].map((at) => Math.floor(at / samples));
    const pixel = data.subarray(4 * (y * width + x), 4 * (y * width + x + 1));
    const key = pixel.map((channel) => channel >> 5).join();
    const bin = bins.get(key) ?? [];
    bins.set(key, bin);
    bin.push(pixel);
  }
  const commonest = [...bins.values()].reduce((most, bin) => (bin.length > most.length ? bin : most));
  const [red, green, blue, alpha] = [0, 1, 2, 3].map((channel) => commonest.map((pixel) => pixel[channel]).sort((a, b) => a - b)[commonest.length >> 1]);
  return alpha < 128 ? "transparent" : `rgb(${red} ${green} ${blue})`;
}
