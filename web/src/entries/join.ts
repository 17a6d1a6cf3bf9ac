// Fills the join form from a card's QR code. A URL's fragment never reaches a server or its logs.

import { find } from "../dom";

function fillFromCard(): void {
  const card = new URLSearchParams(location.hash.slice(1));
  const name = card.get("name");
  const words = card.get("words");
  if (name === null || words === null) return;

  history.replaceState(null, "", location.pathname + location.search);
  find<HTMLInputElement>("#join [name=name]").value = name;
  find<HTMLInputElement>("#join [name=secret]").value = words;
  // The form is not submitted automatically, so that a link alone cannot sign anybody in as somebody else.
  find("#join button").focus();
}

fillFromCard();
addEventListener("hashchange", fillFromCard);
