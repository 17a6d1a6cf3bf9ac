// A still picture of a tower, for feedback and for lessons.

import type { Picture } from "../api-types";
import { el, fill } from "../dom";
import { Board } from "./board";
import { isPeg } from "./rules";

/** Fills `element` with the picture and its caption. */
export function drawTower(element: HTMLElement, { caption, data }: Picture & { kind: "tower" }): void {
  const { pegs, disk = null, move } = data;
  const board = new Board([...pegs].filter(isPeg));
  board.mark(disk, move && isPeg(move.from) && isPeg(move.to) ? { from: move.from, to: move.to } : null);
  const figcaption = caption !== "" && el("figcaption", {}, caption);
  fill(element, el("figure", { class: "tower-picture" }, board.element, figcaption));
}
