// A program in a lesson, to run and to change.

import { find } from "../dom";
import type { DraftSetup } from "../saving/draft";
import { upgradeCell } from "../saving/legacy-storage";
import { mountWorkbench } from "../workbench/workbench";

export function mountCell(element: HTMLElement): void {
  const { cell, lesson = "", source: starter = "", draft: saved = "null" } = element.dataset;
  const language = element.dataset.language === "blocks" ? "blocks" : "python";
  const draft: DraftSetup = {
    path: `/lessons/${encodeURIComponent(lesson)}/cells/${element.id}/draft`,
    origin: { title: `A program in “${find("h1").textContent}”`, href: `${location.pathname}#${element.id}` },
    starter,
    saved: JSON.parse(saved),
  };
  upgradeCell(`${lesson}/${cell}`, draft);
  element.classList.add("cell");
  element.setAttribute("role", "group");
  element.setAttribute("aria-label", language === "blocks" ? "Blocks to try" : "Python to try");
  void mountWorkbench(element, { language, draft, name: lesson });
}
