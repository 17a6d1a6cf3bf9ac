// The form's fields for how answers are compared.

import { el } from "../dom";
import { formName, precisionWords } from "./field-names";
import { type Fields, menu } from "./fields";
import { Spot } from "./view";

/** The empty key is the default, `answer = "output"`, which the manifest omits. A drawing has fields of its own. */
const ANSWERS: Record<string, string> = {
  "": "All that it prints",
  "last-line": "Its last line",
  "last-number": "The last number that it prints",
  numbers: "The numbers that it prints, in any words",
};
const IGNORED_IN_TEXT = {
  case: "Capital letters",
  spacing: "Spacing",
  punctuation: "Punctuation",
  order: "The order of lines, or of a list's items",
};
const IGNORED_IN_NUMBERS = { inputs: "A number that only repeats what was typed" };
const IGNORED_IN_DRAWINGS = { placement: "Where the drawing lies, and whether it is turned or mirrored" };
const PLACES = [0, 1, 2, 3, 4, 5, 6];

export function comparing(fields: Fields): HTMLElement {
  const { form } = fields;
  if (form.answer === "drawing") return ignored(fields, IGNORED_IN_DRAWINGS);
  const { readsInput } = fields.kind;
  const choose = (answer: string): unknown => Object.assign(form, { answer });
  return el(
    "div",
    { class: "stack" },
    el(
      "div",
      { class: "columns" },
      readsInput && fields.field("answer", menu(ANSWERS, form.answer), choose),
      precision(fields),
    ),
    ignored(fields, { ...IGNORED_IN_TEXT, ...(readsInput && IGNORED_IN_NUMBERS) }),
    readsInput && form.language !== "blocks" && fields.list("written", "These are compared too. Such as: report.txt"),
  );
}

/** A tolerance above 0 is offered only to an exercise that already has one. */
export function precision(fields: Fields): HTMLElement {
  const { form } = fields;
  const { decimals = null, tolerance = null } = form;
  const offered = [
    { decimals: null, tolerance: null },
    ...[...new Set([...PLACES, decimals ?? 0])].map((places) => ({ decimals: places, tolerance: null })),
    { decimals: null, tolerance: 0 },
    ...(tolerance ? [{ decimals, tolerance }] : []),
  ];
  const choices = new Map(offered.map((it) => [precisionWords(it.decimals, it.tolerance), it]));
  const chosen = [...choices].find(([, it]) => it.decimals === decimals && it.tolerance === tolerance);
  const select = menu(Object.fromEntries([...choices.keys()].map((words) => [words, words])), chosen?.[0] ?? "");
  const name = tolerance === null ? "decimals" : "tolerance";
  return fields.field(name, select, (value) => Object.assign(form, choices.get(value)));
}

export function ignored(fields: Fields, differences: Record<string, string>): HTMLElement {
  const { form } = fields;
  const tick = ([name, label]: [string, string]): HTMLElement =>
    fields.tick(label, form.ignore.includes(name), (isTicked) => {
      form.ignore = [...form.ignore.filter((each) => each !== name), ...(isTicked ? [name] : [])];
    });
  const ticks = el("div", { class: "row ticks" }, ...Object.entries(differences).map(tick));
  const spot = new Spot("ignore", ticks);
  fields.spots.push(spot);
  const label = formName("ignore");
  return el("div", { class: "field", role: "group", "aria-label": label }, el("h3", {}, label), ticks, spot.remarks);
}
