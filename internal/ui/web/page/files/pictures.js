// Reading picture files.

import { post } from "../server.js";

// The longest side of a board's picture, in pixels. A larger one is scaled down here, as the server would do anyway.
const maxSide = 1024;

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function dataURL(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/**
 * @param {string} url
 * @param {string} path names it in errors
 * @returns {Source}
 */
export function decodeURL(url, path) {
  const [head, data] = url.split(",");
  try {
    const bytes = Uint8Array.from(atob(data), (char) => char.charCodeAt(0));
    return { path, file: new Blob([bytes], { type: head.slice("data:".length).split(";")[0] }) };
  } catch {
    throw new Error(`${path}: a picture's data: URL is not valid base64`);
  }
}

/**
 * Draws a picture with no side longer than the given one.
 * @param {ImageBitmap} bitmap
 * @param {number} side
 * @param {string} type that of its file: a JPEG stays one
 */
export function shrunk(bitmap, side, type) {
  const scale = Math.min(1, side / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((length) => Math.max(1, Math.round(length * scale)));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.imageSmoothingQuality = "high";
  pen.drawImage(bitmap, 0, 0, width, height);
  return canvas.toDataURL(type === "image/jpeg" ? type : "image/png", 0.95);
}

/**
 * Returns a picture as a data URL that both the browser and the server can read.
 * @param {Source} source
 * @returns {Promise<string>}
 */
export async function readPicture({ path, file }) {
  const bitmap = await createImageBitmap(file).catch(() => undefined);
  if (!bitmap) {
    // The server knows formats that browsers lack, and can say what is wrong with a file.
    for await (const { picture } of post("picture", { name: path }, file)) {
      if (picture) return picture;
    }
    throw new Error(`${path}: not a picture`);
  }
  const usable = Math.max(bitmap.width, bitmap.height) <= maxSide && /^image\/(png|jpeg)$/.test(file.type);
  return usable ? dataURL(file) : shrunk(bitmap, maxSide, file.type);
}

/** @param {Source} source */
export function isDocument({ path, file }) {
  return file.type === "application/pdf" || /\.pdf$/i.test(path);
}

/** @param {Source} source */
export function isPicture(source) {
  return source.file.type.startsWith("image/") || /\.(png|jpe?g|gif|webp|bmp|tiff?|svgz?|hei[cf]|avif|p[bgpna]m)$/i.test(source.path) || isDocument(source);
}
