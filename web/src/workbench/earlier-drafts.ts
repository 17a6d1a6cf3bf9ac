// Lists an editor's earlier drafts, so that any of them can be put back.

import { personId } from "../api";
import type { Language } from "../api-types";
import { el, fill, smallButton, smallPrint } from "../dom";
import { shortTime } from "../format";
import { readHistory } from "../saving/delivery";
import * as outbox from "../saving/outbox";
import { errorNotice } from "./request-errors";

/** Shows a program that is not in the editor. Blocks are written out in their own words. */
export function preview(language: Language, source: string): HTMLElement {
  const shown = el("pre", { class: "draft-preview", tabindex: 0 }, language !== "blocks" && source);
  if (language === "blocks")
    import("./blocks/words")
      .then(({ inWords }) => inWords(source))
      .catch(() => "These blocks can't be shown.")
      .then((words) => fill(shown, words));
  return shown;
}

export function earlierDrafts(path: string, language: Language, open: (source: string) => void): HTMLElement {
  const list = el("div", { class: "stack tight" });
  const details = el(
    "details",
    { class: "earlier-drafts", ontoggle: load },
    el("summary", { class: "muted small" }, "Earlier drafts"),
    list,
  );
  const waiting = () => outbox.entriesOf("earlier-draft", path).reverse();
  let waitingBefore = 0;

  function item(source: string, time: string | number): HTMLElement {
    const use = (): void => {
      details.open = false;
      open(source);
    };
    const action = smallButton("Open", use, { "aria-label": `Open the draft of ${shortTime(time)}` });
    const heading = el("div", { class: "row spread" }, el("strong", {}, shortTime(time)), action);
    return el("li", {}, heading, preview(language, source));
  }

  async function load(): Promise<void> {
    if (!details.open) return;
    // Read the outbox first, because an entry may be sent and removed while the server is being asked.
    const unsent = waiting();
    waitingBefore = unsent.length;
    const times = new Map<string, string | number>(unsent.map(({ source, madeAt }) => [source, madeAt]));
    const draw = (failure?: HTMLElement): void => {
      const items = [...times].map(([source, time]) => item(source, time));
      const none = smallPrint("None yet. They are kept as you work, and before Reset or Open.");
      fill(list, items.length ? el("ul", { class: "plain ruled" }, ...items) : !failure && none, failure);
    };
    try {
      for (const { source, saved_at } of personId ? await readHistory(path) : []) times.set(source, saved_at);
      draw();
    } catch (error) {
      draw(errorNotice(error));
    }
  }

  // The outbox changes at every keystroke, so a closed list does not read it.
  outbox.watch(() => {
    if (!details.open) return;
    const count = waiting().length;
    if (count > waitingBefore) void load();
    waitingBefore = count;
  });
  return details;
}
