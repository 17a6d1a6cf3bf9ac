// The sheet of sign-in cards. The server cannot give the words again, so they travel in the tab's
// own history: they survive a reload and Back, and appear in no address and no other tab.

import { find } from "../dom";

export interface Card {
  id: string;
  label: string;
  secret: string;
  edition: string;
  link: string;
  qr: string;
}

export function openCards(path: string, cards: Card[]): void {
  history.pushState({ cards }, "", path);
  location.reload();
}

export function showCards(): void {
  const sheet = document.querySelector<HTMLElement>("#card-sheet");
  if (!sheet) return;
  // Back from here leads to an entry that the browser takes for this same document.
  addEventListener("popstate", (event) => {
    if (event.state?.cards || !location.hash) location.reload();
  });
  const order = find("#card-order");
  const made: Card[] = history.state?.cards ?? [];
  const now = (card: Card) => order.querySelector<HTMLElement>(`[value="${CSS.escape(card.id)}"]`)?.dataset;
  const cards = made.filter((card) => now(card)?.edition === card.edition);
  find("#old-cards").hidden = cards.length === made.length;
  if (cards.length === 0) {
    offerTicks(order);
    return;
  }
  const template = find<HTMLTemplateElement>("template", sheet);
  for (const card of cards.sort((a, b) => a.label.localeCompare(b.label))) {
    const copy = template.content.cloneNode(true) as DocumentFragment;
    const label = now(card)?.label;
    find("[data-field=label]", copy).textContent = label ?? "";
    find("[data-field=secret]", copy).textContent = card.secret;
    find<HTMLImageElement>("img", copy).src = card.qr;
    // The code holds the name that the student had.
    if (label !== card.label) find("img", copy).remove();
    find(".sign-in-cards", sheet).append(copy);
  }
  // eslint-disable-next-line baseline/use-baseline -- Only Firefox for Android was late.
  find("[data-print]", sheet).addEventListener("click", () => print());
  order.hidden = true;
  sheet.hidden = false;
}

function offerTicks(order: HTMLElement): void {
  for (const button of order.querySelectorAll<HTMLElement>("[data-tick]")) {
    button.addEventListener("click", () => {
      for (const box of order.querySelectorAll("input")) box.checked = button.dataset.tick === "all";
    });
  }
}
