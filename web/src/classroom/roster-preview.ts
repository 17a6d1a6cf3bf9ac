// Draws what importing a class list would do, row by row.

import type { Classmate, Listed, Preview } from "../api-types";
import { badge, type Child, el, quietButton } from "../dom";

/** The teacher's choice for each row number: "new", "skip" or a student's id. */
export type Choices = Map<number, string>;
/** Records the teacher's choice for one row. */
type Choose = (choice: string) => void;

const SKIPPED_SHOWN = 50;
const BADGES: Record<Listed["status"], [tone: string, word: string]> = {
  new: ["good", "New"],
  same: ["", "Same"],
  changed: ["info", "Changed"],
  unsure: ["warn", "Unsure"],
  skipped: ["", "Unticked"],
};

export function count({ students }: Preview, status: Listed["status"]): number {
  return students.filter((student) => student.status === status).length;
}

/** Each choice that the teacher makes updates `choices`, then calls `changed`. */
export function studentList(preview: Preview, choices: Choices, changed: () => unknown): Child[] {
  const choose = (row: number, choice: string) => {
    if (choice) choices.set(row, choice);
    else choices.delete(row);
    changed();
  };
  // An empty class has nobody to compare with, so its preview shows only the names.
  const isFirst = preview.class.length === 0;
  const rows = preview.students.map((listed, index) => {
    const isRepeat = listed.status === "new" && preview.students.findIndex(({ name }) => name === listed.name) < index;
    const choice = choices.get(listed.row);
    const tick: HTMLInputElement = el("input", {
      id: `row-${listed.row}`,
      type: "checkbox",
      checked: choice !== "skip",
      onchange: () => choose(listed.row, tick.checked ? "" : "skip"),
    });
    const name = el("label", { class: "choice" }, tick, el("bdi", {}, listed.name));
    const repeat = isRepeat && badge("warn", "Namesake");
    const isPlain = isFirst && listed.status !== "unsure";
    const more = isPlain ? [] : comparison(listed, preview.class, choice, (who) => choose(listed.row, who));
    return el("li", { class: `row is-${listed.status}` }, name, repeat, ...more);
  });
  const link = ({ id, label }: Classmate) => el("a", { href: `/students/${id}`, target: "_blank" }, label);
  return [
    !isFirst && summary(preview),
    el("ol", { class: `plain name-list${isFirst ? "" : " people"}`, "aria-label": "Students on the list" }, ...rows),
    aside("No longer listed. They stay in the class", byLabel(preview.no_longer_listed).map(link)),
    aside("Left out", leftOut(preview)),
  ];
}

function summary(preview: Preview): HTMLElement {
  const badges = Object.entries(BADGES).map(([status, [tone, word]]) => {
    const number = count(preview, status as Listed["status"]);
    return number > 0 && badge(tone, `${word}: ${number}`);
  });
  const gone = preview.no_longer_listed.length;
  return el("p", { class: "row" }, ...badges, gone > 0 && badge("", `No longer listed: ${gone}`));
}

function comparison(listed: Listed, all: Classmate[], choice: string | undefined, choose: Choose): Child[] {
  const status = badge(...BADGES[listed.status]);
  if (listed.status === "skipped") return [status];

  const isAsked = listed.status === "unsure" || choice !== undefined;
  const menu = () => whoMenu(listed, all, choice, choose);
  // A menu of the whole class in every row would make a long list slow.
  const showMenu = () => {
    reveal.replaceWith(menu());
    document.getElementById(`who-${listed.row}`)?.focus();
  };
  const label = el("span", {}, "Pair", el("span", { class: "roomy" }, " by hand"));
  const reveal = quietButton(label, showMenu, { "aria-label": `Pair by hand: ${listed.name}` });
  const shown = differences(listed, all);
  return isAsked ? [status, ...shown, menu()] : [status, reveal, ...shown];
}

/** How a row differs from the student with whom it is paired, or why the pairing is unsure. */
function differences(listed: Listed, all: Classmate[]): Child[] {
  const line = (...content: Child[]) => el("p", { class: "small written" }, ...content);
  const paired = all.find(({ id }) => id === listed.id);
  const isRenamed = listed.changes.some((change) => change.new === listed.name);
  const isUnsure = listed.status === "unsure";
  return [
    paired && paired.label !== listed.name && !isRenamed && line("In the class as ", el("bdi", {}, paired.label)),
    ...listed.changes.map(({ label, old, new: value }) =>
      line(`${label}: `, old !== null && el("del", {}, old), old !== null && " → ", el("ins", {}, value)),
    ),
    isUnsure && listed.details !== "" && line(`On the list: ${listed.details}`),
    (isUnsure || isRenamed) && listed.reason !== null && line(listed.reason),
  ];
}

function whoMenu(listed: Listed, all: Classmate[], choice: string | undefined, choose: Choose): HTMLElement {
  const option = ({ id, label, details }: Classmate) => el("option", { value: id }, label, details && ` · ${details}`);
  const group = (label: string, students: Classmate[]) =>
    students.length > 0 && el("optgroup", { label }, ...students.map(option));
  const others = all.filter(({ id }) => !listed.candidates.some((likely) => likely.id === id));
  const menu: HTMLSelectElement = el(
    "select",
    { id: `who-${listed.row}`, onchange: () => choose(menu.value) },
    el("option", { value: "" }, listed.status === "unsure" ? "Choose…" : "Let Pegboard decide"),
    group("Likely", listed.candidates),
    el("option", { value: "new" }, "A new student"),
    el("option", { value: "skip" }, "Nobody: leave this row out"),
    group("In the class", byLabel(others)),
  );
  menu.value = choice ?? "";
  return el("label", { class: "field small" }, `Who is row ${listed.row}?`, menu);
}

function byLabel(students: Classmate[]): Classmate[] {
  return [...students].sort((a, b) => a.label.localeCompare(b.label));
}

function leftOut({ skipped }: Preview): string[] {
  const rows = skipped
    .slice(0, SKIPPED_SHOWN)
    .map((row) => `Row ${row.number}${row.text && `, “${row.text}”`}: ${row.reason}`);
  return skipped.length > SKIPPED_SHOWN ? [...rows, `and ${skipped.length - SKIPPED_SHOWN} more`] : rows;
}

function aside(title: string, items: Child[]): Child {
  const list = el("ul", { class: "plain tick-list", "aria-label": title }, ...items.map((item) => el("li", {}, item)));
  return items.length > 0 && el("div", { class: "muted small written" }, el("strong", {}, title), list);
}
