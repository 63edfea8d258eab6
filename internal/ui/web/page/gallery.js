// The dialog in which the user picks a task: one of the gallery's, or one from a file that holds several.

import { fill, find, h, messageOf } from "./dom.js";
import { arrow, view } from "./view.js";
import { begin, lookOf } from "./work.js";

const dialog = find("dialog", "gallery");

/** @type {IntersectionObserver | undefined} */
let onScreen;

/**
 * Fills a card in, with its task's first example or with what is wrong.
 * @param {HTMLElement} card
 * @param {HTMLElement} room takes the preview; its size is fixed, so that cards do not move as previews load
 * @param {import("./read.js").Offer} offer
 */
async function preview(card, room, offer) {
  try {
    const work = await offer.open();
    const [{ input, output }, look] = [work.task.train[0], { ...lookOf(work), thumbnail: true }];
    fill(room, h("span", { class: "pair", "aria-hidden": "true" }, view(input, look), arrow(), view(output, look)));
  } catch (error) {
    card.ariaDisabled = "true";
    fill(room, h("span", { class: "bad" }, `✗ ${messageOf(error)}`));
  }
}

/**
 * @param {string} title
 * @param {(import("./read.js").Offer & { world?: string })[]} offers
 */
export function showOffers(title, offers) {
  /** @type {Map<Element, () => void>} */
  const previews = new Map();
  const cards = offers.map((offer) => {
    /** @type {Promise<Work> | undefined} */
    let opening;
    const open = () => (opening ??= offer.open());
    const choose = () => open().then((work) => {
      dialog.close();
      begin(work);
    }, () => {}); // the card says what is wrong
    const room = h("span", { class: "preview" });
    const card = h("button", { click: choose }, room, h("strong", {}, offer.name), offer.world && h("span", { class: "muted" }, `${offer.world} world`));
    previews.set(card, () => preview(card, room, { name: offer.name, open }));
    return card;
  });

  // A file may hold hundreds of tasks, so only those that come into sight are drawn.
  onScreen?.disconnect();
  onScreen = new IntersectionObserver((entries, observer) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      observer.unobserve(target);
      previews.get(target)?.();
    }
  });
  for (const card of cards) onScreen.observe(card);

  find("h2", "gallery-title").textContent = title;
  fill(find("div", "gallery-tasks"), ...cards);
  dialog.showModal();
}
