// The sheet of sign-in cards. The server cannot give the secret words again, so they are kept in
// `history.state`: they survive a reload and Back, and appear in no address and no other tab.

import type { Card } from "../api-types";
import { find } from "../dom";

export function openCards(path: string, cards: Card[]): void {
  history.pushState({ cards }, "", path);
  location.reload();
}

export function showCards(): void {
  const sheet = document.querySelector<HTMLElement>("#card-sheet");
  if (!sheet) return;
  // The browser takes the previous history entry for this same document, so Back has to reload.
  addEventListener("popstate", (event) => {
    if (event.state?.cards || !location.hash) location.reload();
  });
  const order = find("#card-order");
  const made: Card[] = history.state?.cards ?? [];
  const current = (card: Card) => order.querySelector<HTMLElement>(`[value="${CSS.escape(card.id)}"]`)?.dataset;
  const cards = made.filter((card) => current(card)?.edition === card.edition);
  find("#old-cards").hidden = cards.length === made.length;
  if (cards.length === 0) return;
  const template = find<HTMLTemplateElement>("template", sheet);
  for (const card of cards.sort((a, b) => a.label.localeCompare(b.label))) {
    find(".sign-in-cards", sheet).append(drawCard(template, card, current(card)?.label ?? ""));
  }
  listOtherClasses("#also-opens", cards, (card) => card.also_opens);
  listOtherClasses("#no-longer-opens", cards, (card) => card.no_longer_opens);
  order.hidden = true;
  sheet.hidden = false;
}

function listOtherClasses(notice: string, cards: Card[], classesOf: (card: Card) => string[]): void {
  const entries = cards.flatMap((card) => classesOf(card).map((name) => `${card.label} in ${name}`));
  find(`${notice} span`).textContent = entries.join(", ");
  find(notice).hidden = entries.length === 0;
}

function drawCard(template: HTMLTemplateElement, card: Card, label: string): Node {
  const copy = template.content.cloneNode(true) as DocumentFragment;
  find("[data-field=label]", copy).textContent = label;
  find("[data-field=secret]", copy).textContent = card.secret;
  find<HTMLImageElement>("img", copy).src = card.qr;
  // The QR code holds the student's name, so it is no use after a rename.
  if (label !== card.label) find("img", copy).remove();
  return copy;
}
