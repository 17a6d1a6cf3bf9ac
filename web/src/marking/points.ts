// The rubric's rows, with the points of the answer that is shown.

import type { AnswerToMark, Marking } from "../api-types";
import { isEdited } from "../classroom/fields";
import { button, type Child, el, notice, quietButton, row, smallButton, smallPrint } from "../dom";
import { counted } from "../format";
import { withCode } from "../workbench/explanation";
import { rounded } from "./details";
import { type Group, isComplete, type Suggestion } from "./groups";
import { releaseFocus } from "./part";

/** A row that is worth more than this has its points typed, and ended with Enter. */
export const ONE_KEY = 9;

/** Lets the key that is being pressed go into a row's field. */
export function typeInto(row: number): void {
  const field = document.querySelector<HTMLInputElement>(`#points-${row}`);
  field?.focus();
  field?.select();
}

export interface PointsActions {
  /** `movesOn` goes to the next row, or after the last to the next answer. */
  give(row: number, points: number | null, movesOn: boolean): void;
  takeSuggestion(): void;
  toggleAccepted(): void;
  editRubric(): void;
}

export interface PointsState {
  group: Group;
  answer: AnswerToMark;
  /** The row that a digit is for. */
  active: number;
  suggestion: Suggestion | null;
  /** The rows' names with the student's values in them, once those are known. */
  names: string[];
}

export function pointsView(marking: Marking, state: PointsState, actions: PointsActions): Child[] {
  const { group, answer, suggestion } = state;
  const { rows, tests } = marking.rubric;
  const sum = group.points.reduce<number>((total, it) => total + (it ?? 0), answer.best_score * tests);
  const outOf = rows.reduce((total, it) => total + it.points, tests);
  const whose = suggestion?.from === "twin" ? "The same answer got" : "Their earlier points were";
  const forAll = group.answers.length > 1 ? ` for all ${group.answers.length}` : "";
  return [
    ...rows.map((it, at) => rowView(it, at, state, actions)),
    suggestion &&
      row(
        el("span", { class: "small grow" }, `${whose} ${suggestion.points.join(", ")}.`),
        smallButton("Give the same", actions.takeSuggestion, { id: "suggested", "aria-keyshortcuts": "Enter" }),
      ),
    rows.length > 0 &&
      isComplete(group.points) &&
      el(
        "p",
        { id: "whole-mark" },
        el("b", {}, `${rounded(sum)} of ${outOf}`),
        answer.teacher && el("span", { class: "muted small" }, " from ", el("bdi", {}, answer.teacher)),
      ),
    typeof answer.override === "number" &&
      notice(
        "warn small",
        `Their score is overridden, to ${rounded(answer.override * outOf)} of ${outOf}. `,
        answer.is_overridden
          ? "Points count only once you remove that, on their page."
          : "That ends when you mark this newer answer.",
      ),
    marking.takes_other_answers &&
      (answer.accepted || !answer.is_right) &&
      button(answer.accepted ? "Stop accepting this answer" : `Accept this answer${forAll}`, actions.toggleAccepted, {
        id: "accept",
        class: `button small${answer.accepted ? "" : " primary"}`,
        "aria-keyshortcuts": "A",
      }),
    ...rubricView(marking, actions),
  ];
}

export function rubricView({ rubric, differences }: Marking, actions: Pick<PointsActions, "editRubric">): Child[] {
  return [
    rubric.rows.length === 0 &&
      smallPrint("The tests give the whole mark. With a rubric, you can add points to theirs."),
    differences.length > 0 &&
      el(
        "details",
        { class: "small", open: true },
        el("summary", {}, "The rubric has changed"),
        el("ul", {}, ...differences.map((it) => el("li", {}, it))),
      ),
    quietButton(rubric.rows.length > 0 ? "Change the rubric" : "Add a rubric", actions.editRubric, {
      id: "edit-rubric",
    }),
  ];
}

function rowView(
  { name, points: most }: Marking["rubric"]["rows"][number],
  at: number,
  { group, active, names }: PointsState,
  { give }: PointsActions,
): HTMLElement {
  const given = group.points[at] ?? null;
  const field = el("input", {
    id: `points-${at}`,
    type: "number",
    min: 0,
    max: most,
    step: "any",
    value: given,
    "aria-label": `Points, out of ${most}`,
  });
  const save = (movesOn: boolean): void => {
    if (!field.reportValidity() || (!movesOn && !isEdited(field))) return;
    field.defaultValue = field.value;
    give(at, field.value === "" ? null : field.valueAsNumber, movesOn && field.value !== "");
  };
  field.onchange = (): void => save(false);
  field.onkeydown = ({ key }): void => {
    if (key === "Enter") save(true);
    if (key === "Escape") releaseFocus();
  };
  const key = (_: unknown, points: number): HTMLElement =>
    smallButton(points, () => give(at, points, true), {
      id: `points-${at}-${points}`,
      "aria-pressed": String(points === given),
    });
  return el(
    "fieldset",
    { class: `rubric-row${at === active ? " is-active" : ""}` },
    el("legend", {}, ...withCode(names[at] ?? name), " ", el("span", { class: "muted small" }, counted(most, "point"))),
    row(...(most <= ONE_KEY ? Array.from({ length: most + 1 }, key) : []), field),
  );
}
