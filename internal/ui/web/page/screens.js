// The page's three screens. Each has its own address, so that the browser's Back button returns to the last one.

import { find } from "./dom.js";

const screens = /** @type {const} */ (["editor", "sheet", "worksheet"]);

/** @typedef {typeof screens[number]} Screen */

/** @type {((screen: Screen) => void)[]} */
const watchers = [];

/** @returns {Screen} */
export const currentScreen = () => screens.find((screen) => location.hash === `#/${screen}`) ?? "editor";

/** @param {(screen: Screen) => void} watcher is called now, and after each change of screen */
export function watchScreen(watcher) {
  watchers.push(watcher);
  watcher(currentScreen());
}

/** @param {Screen} screen */
export function showScreen(screen) {
  if (screen === currentScreen()) return;
  history.pushState(null, "", `#/${screen}`);
  changed();
}

function changed() {
  for (const watcher of watchers) watcher(currentScreen());
  scrollTo(0, 0);
}

addEventListener("hashchange", changed);
watchScreen((shown) => {
  document.body.dataset.screen = shown;
  for (const screen of screens) {
    find("div", screen).hidden = screen !== shown;
    find("a", `to-${screen}`).ariaCurrent = screen === shown ? "page" : null;
  }
});
