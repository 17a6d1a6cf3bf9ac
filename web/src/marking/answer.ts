// An answer line by line, with its comments, and the students who gave it.

import { pythonLanguage } from "@codemirror/lang-python";
import { classHighlighter, highlightCode } from "@lezer/highlight";
import type { AnswerComment, AnswerToMark, Marking } from "../api-types";
import { badge, button, type Child, el, notice, quietButton, row } from "../dom";
import { counted } from "../format";
import { isQuestion } from "../workbench/editor";
import { type Group, REPLACED } from "./groups";

export interface AnswerActions {
  commentOn(line: number): void;
  deleteComment(comment: AnswerComment): void;
  show(answer: AnswerToMark): void;
  setApart(apart: boolean): void;
}

/** The answer's lines, coloured if they are Python. */
function lines({ kind, language }: Marking, text: string): Child[][] {
  const source = text.trimEnd();
  if ((kind && isQuestion(kind)) || language === "sql") return source.split("\n").map((line) => [line]);
  const all: Child[][] = [[]];
  const add = (piece: string, style: string): unknown =>
    all.at(-1)?.push(style ? el("span", { class: style }, piece) : piece);
  highlightCode(source, pythonLanguage.parser.parse(source), classHighlighter, add, () => all.push([]));
  return all;
}

export function answerView(marking: Marking, answer: AnswerToMark, actions: AnswerActions): Child[] {
  const comment = (it: AnswerComment): HTMLElement =>
    el(
      "div",
      { class: "line-comment" },
      el("p", { class: "written", dir: "auto" }, it.text),
      quietButton("Delete", () => actions.deleteComment(it), { "aria-label": `Delete the comment: ${it.text}` }),
    );
  const all = lines(marking, answer.text);
  const numbered = all.flatMap((pieces, at) => [
    el(
      "div",
      { class: "answer-line" },
      // The comment form has a field for the line, so the keyboard need not stop at each of these.
      button(at + 1, () => actions.commentOn(at + 1), {
        class: "",
        tabindex: -1,
        "aria-label": `Comment on line ${at + 1}`,
      }),
      el("span", { dir: marking.kind === "written" && "auto" }, ...pieces),
    ),
    ...answer.comments.filter(({ line }) => line === at + 1).map(comment),
  ]);
  const isProse = marking.kind === "written" || marking.kind === "choice";
  return [
    el("div", { class: `answer-text${isProse ? "" : " is-code"}` }, ...numbered),
    ...answer.comments.filter(({ line }) => !line || line > all.length).map(comment),
  ];
}

/** `link` leads to all of the shown student's attempts. */
export function authorsView(group: Group, shown: AnswerToMark, link: string | null, actions: AnswerActions): Child[] {
  const { answers } = group;
  const name = (it: AnswerToMark): HTMLElement =>
    quietButton(el("bdi", {}, it.label), () => actions.show(it), {
      id: `author-${it.attempt}`,
      "aria-pressed": String(it.attempt === shown.attempt),
    });
  const apart = (label: string, value: boolean): HTMLElement =>
    quietButton(label, () => actions.setApart(value), { id: "apart", "aria-keyshortcuts": "T" });
  return [
    row(
      el("h2", {}, el("bdi", {}, shown.label)),
      answers.length > 1 && badge("info", `and ${counted(answers.length - 1, "other")}`),
      shown.late && badge("warn", "Late"),
      answers.length > 1 && apart("Take out of the group", true),
      shown.apart && apart("Put back in the group", false),
      link && el("a", { class: "small", href: link }, "All their attempts"),
    ),
    shown.group === REPLACED &&
      notice("warn small", "They have just handed in a newer answer, which waits for you too."),
    answers.length > 1 &&
      el("div", { class: "authors", role: "group", "aria-label": "Students with this answer" }, ...answers.map(name)),
  ];
}
