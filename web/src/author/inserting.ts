// The lesson editor's buttons, which insert code to run, a quick question or one of the unit's exercises.

import { api } from "../api";
import type { ExerciseList, ListedExercise } from "../api-types";
import { el, smallButton, smallPrint } from "../dom";

const SNIPPETS = {
  "Code to run": '```python cell\nprint("Hello")\n```',
  "A quick question": "```question answer=4\nWhat is 2 + 2?\n---\nIt is **4**.\n```",
};

export function insertButtons(unit: string, insert: (text: string) => void): HTMLElement {
  const snippets = Object.entries(SNIPPETS).map(([label, text]) => smallButton(label, () => insert(text)));
  const row = el(
    "div",
    { class: "row tight", role: "group", "aria-label": "Insert" },
    el("strong", {}, "Insert"),
    ...snippets,
  );
  const embed = ({ slug, title }: ListedExercise): HTMLElement =>
    smallButton(title, () => insert(`::exercise ${slug}`));
  const show = ({ exercises }: ExerciseList): void => {
    const own = exercises.filter((it) => it.unit === unit);
    row.append(
      ...(own.length
        ? own.map(embed)
        : [smallPrint("Each exercise or question that you publish in this unit gets a button here.")]),
    );
  };
  api<ExerciseList>("GET", "/exercises").then(show, () =>
    row.append(smallPrint("Reload the page to list this unit's exercises.")),
  );
  return row;
}
