// The part of the form that is particular to each kind of question.

import type { ItemPreview } from "../api-types";
import { type Child, el, fill } from "../dom";
import type { Question } from "../workbench/editor";
import { ignored, precision } from "./comparing";
import type { Fields } from "./fields";
import { choices, rubric } from "./rows";

const IGNORED = { case: "Capital letters", spacing: "Spacing", punctuation: "Punctuation" };

export interface QuestionParts {
  main: Child[];
  /** The less common fields. */
  more: Child[];
  showPreview(preview: ItemPreview): void;
}

export function questionParts(fields: Fields, kind: Question): QuestionParts {
  const output = el("output", { class: "well written code", "aria-live": "off" });
  const answer = el(
    "section",
    { class: "field", "aria-label": "What students have to answer" },
    el("h2", {}, "What students have to answer"),
    output,
  );
  const program = (): HTMLElement =>
    fields.code("reference.py", { label: "Program", help: "Students read it. Running it gives the right answer." });
  const inputs = (): HTMLElement => fields.lines("inputs", "One line for each input() in the program.");
  const capitalsCount = (): HTMLElement =>
    fields.tick(
      "Capital letters count",
      fields.form.ignore.length > 0 && !fields.form.ignore.includes("case"),
      (isTicked) => {
        fields.form.ignore = isTicked ? ["spacing"] : [];
      },
    );
  const keepsOrder = (): HTMLElement =>
    fields.tick("Keep the options in this order", fields.form.shuffle === false, (isTicked) => {
      fields.form.shuffle = isTicked ? false : null;
    });
  const parts: Record<Question, () => [main: Child[], more: Child[]]> = {
    predict: () => [
      [program(), answer],
      [inputs(), ignored(fields, IGNORED)],
    ],
    trace: () => [[program(), fields.list("watch", "With commas between, such as: i, total"), answer], [inputs()]],
    short: () => [
      [
        fields.code("reference.py", {
          help: 'Python that prints it, such as print("Paris") or print(6 * 7). Each line that it prints is accepted.',
        }),
        answer,
      ],
      [precision(fields), capitalsCount()],
    ],
    choice: () => [[choices(fields), keepsOrder()], []],
    written: () => [[rubric(fields, "Students see this. The question is worth the sum of its points.", 1)], []],
  };
  const [main, more] = parts[kind]();
  return {
    main,
    more,
    showPreview: (preview) => fill(output, preview.answer ?? el("span", { class: "muted" }, "It appears here.")),
  };
}
