// What Check and Publish found: problems, warnings, and wrong answers that the tests let through.

import type { Checked, Gap, Remark } from "../api-types";
import { badge, button, type Child, el, notice, smallButton } from "../dom";
import { counted } from "../format";
import { withCode } from "../workbench/explanation";
import { formName, NAMES } from "./field-names";

export interface FindingActions {
  goTo(remark: Remark): unknown;
  /** Null for somebody who cannot change the tests. */
  addCase: ((text: string) => Promise<boolean>) | null;
}

/** `headline` is shown when the check found no problems. */
export function findings({ problems, warnings, gaps }: Checked, headline: string, actions: FindingActions): Child[] {
  const list = (remarks: Remark[]): HTMLElement => el("ul", {}, ...remarks.map((each) => remarkView(each, actions)));
  const box = (style: string, heading: string, ...content: Child[]): HTMLElement =>
    el("div", { class: `notice ${style}` }, el("h2", {}, heading), ...content);
  return [
    problems.length
      ? box(
          "bad",
          `${counted(problems.length, "problem")} to mend before students get this`,
          el("p", { class: "if-stale small" }, "You have made changes since. Press Check to see what is left."),
          list(problems),
        )
      : notice("good passed", headline),
    warnings.length > 0 && box("warn", "Worth a look", list(warnings)),
    gaps.length > 0 &&
      box(
        "info stack tight",
        "Are the tests good enough?",
        el(
          "p",
          {},
          "With any of these slips in it, your right answer would still get full marks. Add a test if it is a fair one.",
        ),
        el("ul", { class: "plain gaps" }, ...gaps.map((gap) => gapView(gap, actions))),
      ),
  ];
}

function remarkView(remark: Remark, { goTo }: FindingActions): HTMLElement {
  const { file, field, line, message } = remark;
  const place = NAMES[field ?? ""] ?? `${formName(file)}${line ? `, line ${line}` : ""}`;
  const link = button(place, () => goTo(remark), { class: "link" });
  return el("li", {}, link, ": ", ...withCode(message));
}

function gapView(gap: Gap, { addCase }: FindingActions): HTMLElement {
  const { file, line, before, after, case: text, expected, got } = gap;
  const lines = (tag: "del" | "ins", tone: string, sign: string, code: string): Child[] =>
    code.split("\n").map((each) => each && el(tag, { class: tone }, `${sign} ${each.trim()}`));
  const value = (code: string): HTMLElement => el("code", {}, code || "no input");
  const add = smallButton("Add as a hidden test", async () => {
    if (await addCase?.(text)) add.replaceWith(badge("good", "✓ Added"));
  });
  const place = el("span", { class: "small" }, `${formName(file)}, line ${line}`);
  const diff = el("code", {}, ...lines("del", "bad", "−", before), ...lines("ins", "good", "+", after));
  return el(
    "li",
    { class: "row" },
    el("div", {}, place, el("pre", { class: "diff", tabindex: 0 }, diff)),
    el("p", {}, "For ", value(text), " that gives ", value(got), ", and not ", value(expected), "."),
    addCase && add,
  );
}
