// Requests to the server that served the page.

/** @type {Setup} */
export const setup = await (await fetch("studio/setup")).json();

/** An error that lies with the server and not with the task, so that trying again may help. */
export class Unavailable extends Error {}

/** @returns {never} */
function lost() {
  throw new Unavailable("The server does not answer. Is likewise serve still running? Your work is kept.");
}

/**
 * Posts to one of the studio's routes, and yields its events as they come. An error among them is thrown.
 * @param {string} route
 * @param {Record<string, string>} parameters
 * @param {BodyInit} body
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<ServerEvent>}
 */
export async function* post(route, parameters, body, signal) {
  const url = `studio/${route}?${new URLSearchParams(parameters)}`;
  const response = await fetch(url, { method: "POST", body, signal }).catch(lost);
  if (!response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  const read = () => reader.read().catch(lost);
  let rest = "";
  for (let part = await read(); !part.done; part = await read()) {
    const lines = part.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) {
      signal?.throwIfAborted();
      /** @type {ServerEvent} */
      const event = JSON.parse(line);
      if (event.error) throw new (response.status === 503 ? Unavailable : Error)(event.error);
      yield event;
    }
  }
}

/**
 * Returns the largest scale at which an object of a list stays within its cell.
 * @param {Omit<BoardObject, "x" | "y">} object
 */
export function fittingScale({ turn = 0, stretch = 1 }) {
  const steps = 2 - (turn % 90 ? 1 : 0) - Math.log2(stretch); // of √2; at its own size, it spans half of the cell
  return Number((2 ** (steps / 2)).toFixed(3));
}

/**
 * Returns the address of a picture of one object, as a world draws it. One that is too large for a cell is shrunk.
 * @param {Omit<BoardObject, "x" | "y">} object
 * @param {string} world
 */
export function iconOf(object, world) {
  const scale = Math.min(object.scale ?? 1, fittingScale(object));
  const drawn = { ...object, x: undefined, y: undefined, scale: scale === 1 ? undefined : scale };
  return `studio/icon?${new URLSearchParams({ world, object: JSON.stringify(drawn) })}`;
}
