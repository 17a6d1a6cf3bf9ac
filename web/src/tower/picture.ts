// A still picture of a tower, for feedback and for lessons.

import type { Picture } from "../api-types";
import { el } from "../dom";
import { Board } from "./board";
import { isPeg } from "./rules";

type Tower = (Picture & { kind: "tower" })["data"];

export function towerFigure(caption: string, { pegs, disk = null, move }: Tower): HTMLElement {
  const board = new Board([...pegs].filter(isPeg));
  board.mark(disk, move && isPeg(move.from) && isPeg(move.to) ? { from: move.from, to: move.to } : null);
  const figcaption = caption !== "" && el("figcaption", {}, caption);
  return el("figure", { class: "tower-picture" }, board.element, figcaption);
}
