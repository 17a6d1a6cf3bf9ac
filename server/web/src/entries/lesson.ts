// The home page and the lessons: their towers, questions and cells.

import { mountGuess } from "../lesson/question";
import { mountWidget } from "../lesson/widgets";
import { syncBests } from "../tower/bests";

document.querySelectorAll<HTMLElement>("[data-widget]").forEach(mountWidget);
document.querySelectorAll<HTMLFormElement>("form[data-expected]").forEach(mountGuess);
if (document.querySelector(".tower")) void syncBests();

for (const cell of document.querySelectorAll<HTMLElement>("[data-cell]")) {
  const { cell: key = "", language, source = "" } = cell.dataset;
  void import("../workbench/cell").then(({ mountCell }) =>
    mountCell(cell, { language: language === "blocks" ? "blocks" : "python", source, key }),
  );
}
