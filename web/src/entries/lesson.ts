// The home page and the lessons: their towers, questions and cells.

import { holdAnchor } from "../lesson/anchor";
import { mountCell } from "../lesson/cell";
import { mountGuess } from "../lesson/question";
import { mountWidget } from "../lesson/widgets";
import { followBests } from "../tower/bests";

document.querySelectorAll<HTMLElement>("[data-widget]").forEach(mountWidget);
document.querySelectorAll<HTMLFormElement>("form[data-expected]").forEach(mountGuess);
document.querySelectorAll<HTMLElement>("[data-cell]").forEach(mountCell);
if (document.querySelector(".tower")) followBests();
holdAnchor();
