// The form's less common fields: the summary, hints, rules and data files.

import { type Child, el, fill, smallButton } from "../dom";
import { comparing } from "./comparing";
import type { Fields } from "./fields";
import { picker, upload, useEach } from "./uploads";
import { Spot } from "./view";
import type { WorkingCopy } from "./working-copy";

const DATA = "files";
const HIDDEN_DATA = "other-data";

export function options(fields: Fields): Child[] {
  return [
    fields.text("summary", "A line for the students' home page."),
    hints(fields),
    fields.form.language !== "blocks" && rules(fields),
    !fields.kind.hasPlayer && comparing(fields),
    fields.form.language !== "blocks" && data(fields),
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
      el("textarea", { rows: 2, "aria-label": label, readonly: !copy.canChange, oninput: write }, text),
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
