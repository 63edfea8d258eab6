// Making and finding elements. Text always goes in as text, never as markup.

/**
 * Makes an element. An attribute that is false or undefined is left out, and
 * so is such a child. A function listens for the event that its key names.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number | boolean | undefined | (() => void)>} attributes
 * @param {...(Node | string | false | undefined)} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(key, () => value());
    } else if (value !== undefined && value !== false) {
      element.setAttribute(key, value === true ? "" : String(value));
    }
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children. If that removes the focused element, the new one with the same id gets the focus.
 * @param {Element} element
 * @param {...(Node | string | false | undefined)} children
 */
export function fill(element, ...children) {
  const focused = document.activeElement;
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
  if (focused?.id && !focused.isConnected) document.getElementById(focused.id)?.focus();
}

/**
 * Returns an element of index.html.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} id
 */
export function find(tag, id) {
  const element = document.getElementById(id);
  if (element?.localName !== tag) throw new Error(`the page has no ${tag}#${id}`);
  return /** @type {HTMLElementTagNameMap[K]} */ (element);
}

/**
 * Makes one of a group of radio buttons, which the arrow keys move among.
 * @param {string} group
 * @param {string} label
 * @param {Node} face
 * @param {boolean} checked
 * @param {() => void} choose
 */
export function option(group, label, face, checked, choose) {
  const input = h("input", { type: "radio", name: group, id: `${group}-${label}`, "aria-label": label, checked, change: choose });
  return h("label", { class: "option", title: label }, input, face);
}

/**
 * Enables or greys out a button. Unlike the attribute `disabled`, this lets the button keep the keyboard focus.
 * @param {HTMLElement} button
 * @param {boolean} enabled
 */
export function enable(button, enabled) {
  button.setAttribute("aria-disabled", String(!enabled));
}

/** @param {string} text what a screen reader is to say */
export function speak(text) {
  find("p", "spoken").textContent = text;
}

/**
 * @param {string} text a message to show over the page, or "" to take it down
 * @param {boolean} [warning] is false for news that is not bad
 */
export function notify(text, warning = true) {
  find("div", "notice").hidden = !text;
  find("div", "notice").classList.toggle("warning", warning);
  find("p", "notice-text").textContent = text && warning ? `⚠ ${text}` : text;
}

/**
 * Makes a field for a whole number. What is typed is brought into range.
 * @param {string} id
 * @param {string} label
 * @param {number} min
 * @param {number} max
 * @param {(value: number) => void} change
 */
export function numberField(id, label, min, max, change) {
  const input = h("input", { type: "number", id, min, max, "aria-label": label });
  input.addEventListener("change", () => {
    input.valueAsNumber = clamp(Math.round(input.valueAsNumber) || Number(input.defaultValue), min, max);
    change(input.valueAsNumber);
  });
  /** @param {number} value */
  const show = (value) => (input.value = input.defaultValue = String(value));
  return { input, show };
}

/** @param {Record<string, () => void>} actions what each button of index.html does, by its id */
export function onClicks(actions) {
  for (const [id, act] of Object.entries(actions)) find("button", id).addEventListener("click", () => act());
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @type {Record<string, [number, number] | undefined>} */
export const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/** @param {KeyboardEvent} event */
export function isShortcut(event) {
  return event.ctrlKey || event.metaKey || event.altKey;
}

/**
 * Follows drags on an element. Positions run from 0 to 1 across its width and height.
 * @param {HTMLElement} element
 * @param {(x: number, y: number, first: boolean) => void} move
 * @param {() => void} end
 * @param {() => void} cancel is called in place of end for a drag that turns out to be part of a gesture, such as a pinch
 */
export function onDrag(element, move, end, cancel) {
  /** @param {PointerEvent} event @param {boolean} first */
  const follow = (event, first) => {
    const box = element.getBoundingClientRect();
    move((event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height, first);
  };
  let dragging = false;
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    dragging = true;
    element.setPointerCapture(event.pointerId);
    follow(event, true);
  });
  element.addEventListener("pointermove", (event) => {
    if (dragging && event.isPrimary) follow(event, false);
  });
  for (const [type, stop] of /** @type {const} */ ([["pointerup", end], ["pointercancel", cancel]])) {
    element.addEventListener(type, (event) => {
      if (!dragging || !event.isPrimary) return;
      dragging = false;
      stop();
    });
  }
}
