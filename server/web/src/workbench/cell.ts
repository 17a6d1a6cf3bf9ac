// A program in a lesson, to run and to change.

import { forget, keep, recall } from "../storage";
import { mountBench } from "./bench";
import type { Language } from "./types";

export interface CellOptions {
  language: Language;
  source: string;
  /** Names the cell. Changes are kept under it in this browser, until sign-out. */
  key: string;
}

interface Changes {
  /** The program that was changed. Once the lesson has another one here, the changes no longer apply. */
  of: string;
  source: string;
}

export function mountCell(element: HTMLElement, { language, source: starter, key }: CellOptions): void {
  const name = `cell:${key}`;
  const changes = recall<Changes>(name);
  element.classList.add("cell");
  element.setAttribute("role", "group");
  element.setAttribute("aria-label", language === "blocks" ? "Blocks to try" : "Python to try");
  void mountBench(element, {
    language,
    starter,
    source: changes?.of === starter ? changes.source : starter,
    onEdit: (source) => (source === starter ? forget(name) : keep(name, { of: starter, source })),
  });
}
