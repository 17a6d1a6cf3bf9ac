// The form of an exercise, and the simpler one of a lesson.

import type { ExerciseForm } from "../api-types";
import { type Child, el, fill, find, notice, smallPrint, VERBATIM } from "../dom";
import { isQuestion } from "../workbench/editor";
import { Cases } from "./cases";
import { Fields, menu } from "./fields";
import { insertButtons } from "./inserting";
import { codeOptions, commonOptions } from "./options";
import { type QuestionParts, questionParts } from "./questions";
import { values } from "./rows";
import { textField } from "./text-field";
import type { View } from "./view";
import type { WorkingCopy } from "./working-copy";

const STARS = { 1: "★", 2: "★★", 3: "★★★" };
const TASK_HELP =
  "In Markdown: `code`, **bold**, and - for a list. You can drop a picture here, and then type what it shows.";
const LESSON_HELP = "In Markdown, starting with # and the title.";

export function formView(copy: WorkingCopy): View {
  return copy.content.form ? exerciseForm(copy, copy.content.form) : lessonForm(copy);
}

function lessonForm(copy: WorkingCopy): View {
  const path = Object.keys(copy.content.files).find((name) => name.endsWith(".md")) ?? "";
  const { element, spot, showHtml, insert } = textField(copy, path, "Lesson", LESSON_HELP);
  return {
    element: el("div", { class: "card stack is-lesson" }, copy.canChange && insertButtons(copy.unit, insert), element),
    spots: [spot],
    showPreview: ({ html }) => typeof html === "string" && showHtml(html),
  };
}

const card = (...content: Child[]): HTMLElement => el("div", { class: "card stack" }, ...content);

function exerciseForm(copy: WorkingCopy, form: ExerciseForm): View {
  const fields = new Fields(copy, form);
  const task = textField(copy, "statement.md", "Task", TASK_HELP);
  fields.spots.push(task.spot);
  const parts: Parts = isQuestion(form.kind) ? questionParts(fields, form.kind) : codeParts(fields);

  const title = fields.text("title");
  title.classList.add("grow");
  title.addEventListener("input", () => find("h1").replaceChildren(form.title));
  const stars = fields.field("stars", menu(STARS, String(form.stars)), (value) => {
    form.stars = Number(value);
  });
  const points = (form.kind !== "written" || typeof form.points === "number") && fields.number("points", "100");
  const drawn = smallPrint();
  const ownValues = el("div", { class: "stack tight" }, values(fields), drawn);
  const isValuesCommon = isQuestion(form.kind) || Boolean(form.values?.length);
  const element = el(
    "div",
    { class: "stack" },
    el(
      "div",
      { class: "form-columns" },
      card(el("div", { class: "row headline" }, title, points, stars), task.element),
      card(...parts.main, isValuesCommon && ownValues),
      parts.start && el("div", { class: `card stack ${form.language === "blocks" ? "is-wide" : ""}` }, ...parts.start),
    ),
    el(
      "details",
      { class: "card", open: fields.kind.opensOptions },
      el("summary", {}, isQuestion(form.kind) ? "Hints, tries and more" : "Hints, rules, data and more"),
      el("div", { class: "stack" }, ...commonOptions(fields), !isValuesCommon && ownValues, ...parts.more),
    ),
  );
  return {
    element,
    spots: fields.spots,
    showPreview(preview) {
      task.showHtml(preview.html ?? "");
      fill(drawn, preview.values && `This page shows what one student gets: ${preview.values}.`);
      parts.showPreview(preview);
    },
    offer: (text) => parts.offer?.(text),
  };
}

interface Parts extends QuestionParts {
  /** What students begin with. */
  start?: Child[];
  offer?(text: string): void;
}

function codeParts(fields: Fields): Parts {
  const { copy, form } = fields;
  const { language } = form;
  const name = el("input", { value: form.function, ...VERBATIM });
  const nameField = el(
    "div",
    { class: "function-name", hidden: !fields.kind.callsFunction },
    fields.field("function", name, (value) => rename(value.trim())),
  );
  const rename = (chosen: string): void => {
    cases.rename(form.function, chosen);
    form.function = chosen;
    if (name.value.trim() !== chosen) name.value = chosen;
  };
  const followAnswer = (): void => {
    const source = copy.content.files["reference.py"] ?? "";
    // Until it has tests, a puzzle is a function if its right answer only defines things, and else a program.
    if (["parsons", "blanks"].includes(language) && form.cases.every(({ text }) => !text)) {
      const isFunction = /^def /m.test(source) && !/^(?!def |import |from |#)\S/m.test(source);
      [form.kind, form.cases, nameField.hidden] = [isFunction ? "function" : "program", [], !isFunction];
      if (!isFunction) rename("");
      cases.relabel();
    }
    const guess = fields.kind.callsFunction && functionToTest(form, source);
    if (guess) rename(guess);
    cases.includeBlank();
  };
  const cases = new Cases(copy, form, followAnswer);
  fields.spots.push(cases);
  const partial = fields.tick("Each test earns its share of the marks", form.partial ?? false, (isTicked) => {
    form.partial = isTicked;
  });

  const hasSolutions = Object.keys(copy.content.files).some((path) => path.startsWith("solutions/"));
  const secrecy = language === "parsons" ? "Students get its lines, shuffled." : "Students never see it.";
  const help = `${secrecy}${hasSolutions ? " Those in solutions/, under Files, have to agree with it." : ""}`;
  const answer = form.reference
    ? notice("", "The right answers come from ", el("code", {}, form.reference), ", which is built into Pegboard.")
    : fields.code(language === "sql" ? "reference.sql" : "reference.py", { help, onEdit: followAnswer });
  const tables =
    language === "sql" &&
    fields.code("given.sql", { help: "SQL that makes the tables and fills them. Students see the tables." });
  const player = { help: "It talks to the student's program, and decides whether that is right." };
  return {
    main: [tables, answer, cases.element, el("div", { class: "row spread bottom" }, partial, nameField)],
    start: [start(fields), fields.kind.hasPlayer && fields.code("player.py", player)],
    more: codeOptions(fields),
    showPreview: ({ results }) => cases.showResults(results),
    offer: (text) => cases.offer(text),
  };
}

/** The field for what students begin with. */
function start(fields: Fields): HTMLElement {
  const help = "What students begin with. It may be empty.";
  switch (fields.form.language) {
    case "parsons":
      return fields.lines("distractors", "One on each line. They are mixed in with the others.");
    case "blanks":
      return fields.code("starter.py", {
        label: "Code with gaps",
        help: "Copy the right answer here, and put ___ in place of each part that students fill in.",
      });
    case "blocks":
      return fields.code("starter.json", { help, isBlocks: true });
    default:
      return fields.code(fields.form.language === "sql" ? "starter.sql" : "starter.py", { help });
  }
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
