// Opens the exercise's hints, one at a time. The page arrives with those that are already open.

import { api } from "../api";
import type { Hint } from "../api-types";
import { el, fill, find } from "../dom";
import { errorNotice } from "../workbench/request-errors";

export function watchHints(section: HTMLElement, slug: string): void {
  const list = find("ol", section);
  const problem = find(".problem", section);
  const more = find<HTMLButtonElement>("button", section);
  const total = Number(section.dataset.total);

  function label(): void {
    more.hidden = list.children.length >= total;
    more.textContent = `Show hint ${list.children.length + 1} of ${total}`;
  }

  more.addEventListener("click", async () => {
    // A double tap asks for the same number twice, and so opens one hint.
    const number = list.children.length + 1;
    try {
      const { html } = await api<Hint>("PUT", `/exercises/${slug}/hints/${number}`);
      if (list.children.length >= number) return;
      const hint = el("li", { class: "prose", tabindex: -1 });
      // The server has sanitised it.
      hint.innerHTML = html;
      list.append(hint);
      hint.focus();
      fill(problem);
      label();
    } catch (error) {
      fill(problem, errorNotice(error));
    }
  });
  label();
}
