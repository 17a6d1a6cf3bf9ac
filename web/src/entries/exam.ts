// A student's pages of an exam.

import { followCover } from "../exam/cover";
import { mountPaper } from "../exam/paper";

const [cover, paper] = ["#cover", "#paper"].map((part) => document.querySelector<HTMLElement>(part));
if (cover) followCover(cover);
if (paper) void mountPaper(paper);
