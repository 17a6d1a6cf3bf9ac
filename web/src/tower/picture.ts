// A still picture of a tower, for feedback and for lessons.

import type { Picture } from "../api-types";
import { el, fill } from "../dom";
import { Board } from "./board";
import { isPeg } from "./rules";

/** The `data` of a picture of kind `tower`. The OpenAPI document describes it only in words. */
interface TowerData {
  pegs?: string;
  disk?: number | null;
  move?: { from: string; to: string } | null;
}

/** Fills `element` with the picture and its caption. A kind that has no drawing shows its caption alone. */
export function drawPicture(element: HTMLElement, { kind, caption, data }: Picture): void {
  const drawing = kind === "tower" && drawTower((data ?? {}) as TowerData);
  fill(element, el("figure", { class: "tower-picture" }, drawing, caption !== "" && el("figcaption", {}, caption)));
}

function drawTower({ pegs = "", disk = null, move }: TowerData): SVGSVGElement {
  const board = new Board([...pegs].filter(isPeg));
  board.mark(disk, move && isPeg(move.from) && isPeg(move.to) ? { from: move.from, to: move.to } : null);
  return board.element;
}
