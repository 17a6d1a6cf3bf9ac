// The smallest call that goes wrong, with its picture and the row of answers around it.

import type { AnswerRow, CaseResult, Counterexample, Language } from "../api-types";
import { type Child, el, figure, scrolling, table } from "../dom";
import { towerFigure } from "../tower/picture";
import { answers, fact } from "../workbench/console";
import { labelledText } from "../workbench/explanation";
import { differenceView } from "./difference";

/** `isSmallest` is false for an example, and for a call that ran out of time or memory. */
export function counterexampleView(example: Counterexample, language: Language, isSmallest: boolean): HTMLElement {
  const tried = fact("We tried", whatWasTried(example));
  const difference = differenceView(example, el("dl", { class: "case-facts" }, tried));
  return el(
    "section",
    { class: "counterexample stack tight" },
    el(
      "h3",
      {},
      example.passed || !isSmallest || difference ? "A test to look at" : "The smallest test that goes wrong",
    ),
    ...(difference ?? callView(example, language, tried)),
    example.row && answerRow(example.row),
  );
}

export const whatWasTried = ({ call, files }: CaseResult): string => (files ? `${call} with ${files}` : call);

function callView(example: Counterexample, language: Language, tried: Child): Child[] {
  const { picture } = example;
  const tower =
    picture?.kind === "tower" && el("div", { class: "picture" }, towerFigure(picture.caption, picture.data));
  return [
    el("div", { class: "case row" }, answers(example, tried), tower),
    example.output !== "" &&
      labelledText(language === "blocks" ? "Your blocks said" : "Your code printed", example.output),
  ];
}

function answerRow({ caption, heading, cells }: AnswerRow): HTMLElement {
  const title = (text: string): HTMLElement => el("th", { scope: "row" }, text);
  const cross = (): HTMLElement => el("span", { role: "img", "aria-label": "wrong" }, " ✕");
  const yours = cells.map(({ got, passed }) => el("td", { class: !passed && "differs" }, got, !passed && cross()));
  const head = [title(heading), ...cells.map(({ label }) => el("th", { scope: "col" }, label))];
  const rows = [
    el("tr", {}, title("Right"), ...cells.map(({ expected }) => el("td", {}, expected))),
    el("tr", {}, title("Yours"), ...yours),
  ];
  return figure(caption, scrolling("Your answers and the right ones", table(head, rows)), "answer-row");
}
