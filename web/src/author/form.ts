// The form of an exercise, and the simpler one of a lesson.

import type { ExerciseForm } from "../api-types";
import { type Child, el, find, notice, VERBATIM } from "../dom";
import { Cases } from "./cases";
import { CodeField, type CodeFieldOptions } from "./code-field";
import { Fields, menu } from "./fields";
import { options } from "./options";
import { textField } from "./text-field";
import type { View } from "./view";
import type { WorkingCopy } from "./working-copy";

const STARS = { 1: "★", 2: "★★", 3: "★★★" };
const TASK_HELP =
  "In Markdown: `code`, **bold**, and - for a list. You can drop a picture here, and then type what it shows.";
const LESSON_HELP =
  "In Markdown, starting with # and the title. A line ::exercise SLUG embeds an exercise, and a fence ```python cell is code that students can run.";

export function formView(copy: WorkingCopy): View {
  return copy.content.form ? exerciseForm(copy, copy.content.form) : lessonForm(copy);
}

function lessonForm(copy: WorkingCopy): View {
  const path = Object.keys(copy.content.files).find((name) => name.endsWith(".md")) ?? "";
  const { element, spot, showHtml } = textField(copy, path, "Lesson", LESSON_HELP);
  return {
    element: el("div", { class: "card is-lesson" }, element),
    spots: [spot],
    showPreview: ({ html }) => typeof html === "string" && showHtml(html),
  };
}

function exerciseForm(copy: WorkingCopy, form: ExerciseForm): View {
  const fields = new Fields(copy, form);
  const { spots, kind } = fields;
  const code = (path: string, settings: CodeFieldOptions): HTMLElement => {
    const field = new CodeField(copy, path, settings);
    spots.push(field);
    return field.element;
  };
  const task = textField(copy, "statement.md", "Task", TASK_HELP);
  const name = el("input", { value: form.function, ...VERBATIM });
  const rename = (chosen: string): void => {
    cases.rename(form.function, chosen);
    form.function = chosen;
    if (name.value.trim() !== chosen) name.value = chosen;
  };
  const followAnswer = (): void => {
    const guess = kind.callsFunction && functionToTest(form, copy.content.files["reference.py"] ?? "");
    if (guess) rename(guess);
    cases.includeBlank();
  };
  const cases = new Cases(copy, form, followAnswer);
  spots.push(task.spot, cases);

  const isBlocks = form.language === "blocks";
  const hasSolutions = Object.keys(copy.content.files).some((path) => path.startsWith("solutions/"));
  const answerHelp = `Students never see it.${hasSolutions ? " Those in solutions/, under Files, have to agree with it." : ""}`;
  const answer = form.reference
    ? notice("", "The right answers come from ", el("code", {}, form.reference), ", which is built into Pegboard.")
    : code("reference.py", { help: answerHelp, onEdit: followAnswer });
  const starter = code(isBlocks ? "starter.json" : "starter.py", {
    help: "What students begin with. It may be empty.",
    isBlocks,
  });
  const given = { help: "It runs first. Students can read it, but not change it.", isOptional: true };
  const player = { help: "It talks to the student's program, and decides whether that is right." };

  const title = fields.text("title");
  title.classList.add("grow");
  title.addEventListener("input", () => find("h1").replaceChildren(form.title));
  const stars = fields.field("stars", menu(STARS, String(form.stars)), (value) => {
    form.stars = Number(value);
  });
  const card = (...content: Child[]): HTMLElement => el("div", { class: "card stack" }, ...content);
  const nameField = () => fields.field("function", name, (value) => rename(value.trim()));
  const element = el(
    "div",
    { class: "stack" },
    card(el("div", { class: "row headline" }, title, stars), task.element),
    card(
      el("div", { class: isBlocks ? "stack" : "columns" }, answer, starter),
      kind.hasPlayer && code("player.py", player),
    ),
    card(kind.callsFunction && el("div", { class: "function-name" }, nameField()), cases.element),
    el(
      "details",
      { class: "card", open: kind.opensOptions },
      el("summary", {}, "Hints, rules, data and more"),
      el("div", { class: "stack" }, ...options(fields), !isBlocks && code("given.py", given)),
    ),
  );
  return {
    element,
    spots,
    showPreview({ html, results }) {
      task.showHtml(html ?? "");
      cases.showResults(results);
    },
    offer: (text) => cases.offer(text),
  };
}

/** Guesses a better function name than the form's: one that the tests call, or else the last that `answer` defines. */
function functionToTest({ function: current, cases }: ExerciseForm, answer: string): string | undefined {
  const word = /[\p{L}\p{N}_]+/gu;
  const defined = [...answer.matchAll(/^def +([\p{L}\p{N}_]+) *\(/gmu)].map(([, name]) => name);
  const called = cases.map(({ text }) => text.split("(")[0]?.trim());
  const isInAnswer = answer.match(word)?.includes(current);
  if (isInAnswer && called.includes(current)) return undefined;
  return called.find((name) => defined.includes(name)) ?? (isInAnswer ? undefined : defined.at(-1));
}
