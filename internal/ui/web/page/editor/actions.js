// The small buttons that act on one board or card.

import { h } from "../dom.js";

/**
 * The key ends the id of the action's button. Without click, the button is greyed out.
 * @typedef {{ key: string, text: string, click?: () => void }} Action
 */

/**
 * @param {string} id that of the subject
 * @param {string} subject
 * @param {Action} action
 */
export function actionButton(id, subject, { key, text, click }) {
  return h("button", { class: "small", id: `${id}-${key}`, "aria-label": `${text}: ${subject}`, "aria-disabled": !click && "true", click }, text);
}

/**
 * Makes a row of buttons. A puzzle has many small boards, so there they fold into a menu.
 * @param {Form} form
 * @param {string} id
 * @param {string} subject
 * @param {(Action | false)[]} actions
 * @param {HTMLElement} [first] goes before the buttons
 */
export function actionBar(form, id, subject, actions, first) {
  const buttons = actions.flatMap((action) => (action ? actionButton(id, subject, action) : []));
  if (form === "analogy") return h("div", { class: "group" }, first, ...buttons);
  const opener = h("summary", { id: `${id}-menu`, "aria-label": `Actions: ${subject}`, title: "Actions" }, "⋯");
  const items = h("div", {}, first, ...buttons);
  const menu = h("details", { class: "menu", name: "menu" }, opener, items);
  const close = () => {
    menu.open = false;
    if (menu.isConnected) opener.focus({ preventScroll: true });
  };
  items.addEventListener("click", close, { capture: true });
  menu.addEventListener("keydown", (event) => event.key === "Escape" && close());
  menu.addEventListener("toggle", () => items.classList.toggle("rightwards", opener.getBoundingClientRect().right < items.offsetWidth));
  return menu;
}

document.addEventListener("pointerdown", ({ target }) => {
  const menu = document.querySelector(".menu[open]");
  if (target instanceof Node && !menu?.contains(target)) menu?.removeAttribute("open");
});
