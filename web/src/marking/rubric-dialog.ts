// Adding or changing a class's rubric. Before it saves, it says what would become of the points that were given.

import { api } from "../api";
import type { Marking, Rubric, RubricOutcome, RubricRow } from "../api-types";
import { alertNotice, button, el, fill, quietButton, row, smallButton, smallPrint } from "../dom";
import { counted } from "../format";

/** Resolves when the dialog has closed. */
export function editRubric(route: string, { rubric, edition, is_own_rubric }: Marking): Promise<void> {
  const number = (value: number, label: string): HTMLInputElement =>
    el("input", { type: "number", min: 1, max: 1000, required: true, value, "aria-label": label });
  const tests = number(rubric.tests, "Points for the tests");
  const [list, total, message] = [el("div", { class: "stack tight" }), el("p"), el("div")];
  const rows = new Map<HTMLElement, () => RubricRow>();
  /** The rubric whose consequences are on show, so that the next press saves it. */
  let previewed = "";

  const read = (): Rubric => ({
    tests: rubric.tests && tests.valueAsNumber,
    rows: [...rows.values()].map((it) => it()),
  });
  const showTotal = (): void => {
    const { tests, rows } = read();
    const sum = rows.reduce((all, it) => all + (it.points || 0), tests || 0);
    fill(total, "The exercise is worth ", el("b", {}, counted(Math.round(sum), "point")), " in this class.");
  };
  const addRow = (old: RubricRow): HTMLInputElement => {
    const name = el("input", {
      class: "grow",
      required: true,
      value: old.name,
      "aria-label": "What you look for",
      placeholder: "What you look for",
    });
    const points = number(old.points, "Its points");
    const remove = (): void => {
      rows.delete(line);
      line.remove();
      showTotal();
    };
    const line = row(name, points, quietButton("Remove", remove));
    const formerly = [...(old.formerly ?? []), old.name].filter(Boolean);
    rows.set(line, () => ({ name: name.value, points: points.valueAsNumber, formerly }));
    list.append(line);
    showTotal();
    return name;
  };
  const save = async (next: Rubric | null): Promise<void> => {
    const put = (preview: boolean): Promise<RubricOutcome> =>
      api("PUT", `${route}/rubric`, { rubric: next, base: edition, preview });
    try {
      const { differences } = await put(true);
      if (differences.length === 0 || previewed === JSON.stringify(next))
        return await put(false).then(() => dialog.close());
      previewed = JSON.stringify(next);
      const sentences = el("ul", {}, ...differences.map((it) => el("li", {}, it)));
      fill(
        message,
        el("div", { class: "notice warn small", role: "alert" }, sentences, "Press the button again to go ahead."),
      );
    } catch (error) {
      fill(message, alertNotice("bad", (error as Error).message));
    }
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    void save(read());
  };

  const form = el(
    "form",
    { class: "stack", onsubmit: submit, oninput: showTotal },
    el("h2", { id: "rubric-title" }, "The rubric"),
    smallPrint("Students see its rows beside the task. A row that you reword keeps its points."),
    rubric.tests > 0 && el("label", { class: "row" }, "Points for the tests", tests),
    list,
    smallButton("Add a row", () => addRow({ name: "", points: 2 }).focus()),
    total,
    message,
    row(
      el("button", { class: "button primary" }, "Save the rubric"),
      button("Cancel", () => dialog.close()),
      is_own_rubric && quietButton("Undo this class’s changes", () => save(null)),
    ),
  );
  const dialog: HTMLDialogElement = el("dialog", { class: "rubric-dialog", "aria-labelledby": "rubric-title" }, form);
  const [first] = (rubric.rows.length > 0 ? rubric.rows : [{ name: "", points: 2 }]).map(addRow);
  document.body.append(dialog);
  dialog.showModal();
  first?.focus();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.remove())));
}
