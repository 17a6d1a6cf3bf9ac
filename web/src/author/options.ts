// The form's less common fields: the summary, hints, rules and data files.

import { type Child, el, fill, smallButton } from "../dom";
import { isQuestion } from "../workbench/editor";
import { comparing, precision } from "./comparing";
import type { Fields } from "./fields";
import { rubric } from "./rows";
import { picker, upload, useEach } from "./uploads";
import { Spot } from "./view";
import type { WorkingCopy } from "./working-copy";

const DATA = "files";
const HIDDEN_DATA = "other-data";

/** Those that every kind has. */
export function commonOptions(fields: Fields): Child[] {
  const { kind } = fields.form;
  const usualTries = isQuestion(kind) ? (kind === "choice" ? "1" : "3") : "No limit";
  return [
    fields.text("summary", "A line for the students' home page."),
    el(
      "div",
      { class: "columns" },
      fields.list("topics", "With commas between, such as: loops, lists"),
      kind !== "written" && fields.number("tries", usualTries, "Later answers are practice."),
    ),
    hints(fields),
  ];
}

export function codeOptions(fields: Fields): Child[] {
  const { language } = fields.form;
  const byHand = rubric(
    fields,
    "These points come out of the exercise's. With a rubric and no tests, you give all the marks.",
    0,
  );
  if (language === "sql") return [precision(fields), byHand];
  const given = { help: "It runs first. Students can read it, but not change it.", isOptional: true };
  const isPython = language !== "blocks";
  return [
    isPython && rules(fields),
    !fields.kind.hasPlayer && comparing(fields),
    byHand,
    isPython && data(fields),
    isPython && fields.code("given.py", given),
  ];
}

function rules(fields: Fields): HTMLElement {
  return el(
    "div",
    { class: "columns" },
    fields.list("forbid", "With commas between: sorted, while, import math"),
    fields.list("require", "Such as: for, recursion"),
  );
}

function hints({ copy, form, spots }: Fields): HTMLElement {
  const list = el("div", { class: "stack tight" });
  const spot = new Spot("hints", list);
  spots.push(spot);
  const write = (): void => {
    form.hints = [...list.querySelectorAll("textarea")].map((area) => area.value).filter((text) => text.trim());
    copy.edited();
  };
  const add = (text: string): HTMLElement => {
    const label = `Hint ${list.children.length + 1}`;
    return list.appendChild(
      el("textarea", { rows: 2, dir: "auto", "aria-label": label, readonly: !copy.canChange, oninput: write }, text),
    );
  };
  for (const hint of form.hints) add(hint);
  return el(
    "div",
    { class: "field" },
    el("h3", {}, "Hints"),
    el("small", {}, "Students open them one at a time. To remove one, empty it."),
    list,
    copy.canChange && smallButton("Add a hint", () => add("").focus()),
    spot.remarks,
  );
}

function data(fields: Fields): HTMLElement {
  const { copy, form } = fields;
  const others = el("div", {});
  const showOthers = (): void =>
    fill(others, form.hidden_files && folder(copy, form.hidden_files, "Add a hidden file"));
  const hasOthers = (isTicked: boolean): void => {
    form.hidden_files = isTicked ? HIDDEN_DATA : "";
    showOthers();
  };
  showOthers();
  return el(
    "div",
    { class: "field" },
    el("h3", {}, "Files that students' code can open"),
    el("small", {}, "Students can read them too. Change or delete them under Files."),
    folder(copy, DATA, "Add a data file"),
    fields.tick("Hidden tests get other files, which students never see", Boolean(form.hidden_files), hasOthers),
    others,
  );
}

/** Lists the files of a folder, with a button to upload more. */
function folder(copy: WorkingCopy, name: string, label: string): HTMLElement {
  const prefix = name.replace(/\/*$/, "/");
  const [names, problems] = [el("div", { class: "row" }), el("div", { class: "field-remarks" })];
  const list = (): void => {
    const paths = copy.paths.filter((path) => path.startsWith(prefix));
    fill(names, ...paths.map((path) => el("code", {}, path.slice(prefix.length))));
  };
  list();
  const add = (files: File[]): Promise<void> =>
    useEach(files, problems, (file) => upload(copy, prefix + file.name.normalize(), file).then(list));
  return el("div", { class: "field" }, names, copy.canChange && picker(label, add), problems);
}
