// Lays out a report: first what the student should look at next, then the test counts.

import type {
  CaseResult,
  GroupResult,
  OwnVariant,
  Presentation,
  Report,
  Draft as ServerDraft,
  Worth,
} from "../api-types";
import { badge, type Child, el, notice, row, scrolling, smallPrint, table } from "../dom";
import { counted } from "../format";
import type { Editor } from "../workbench/editor";
import { explain, withCode } from "../workbench/explanation";
import type { Runner } from "../workbench/runner";
import { counterexampleView, whatWasTried } from "./counterexample";
import { curveView } from "./curve";
import { investigateView, type Tested } from "./investigate";
import { headline, pointsOf, tick } from "./verdicts";

/** The page's `data-setup`. */
export interface Setup {
  slug: string;
  title: string;
  variant: OwnVariant;
  worth: Worth;
  has_curve: boolean;
  provides: boolean;
  locates: boolean;
  is_student: boolean;
  draft: ServerDraft | null;
}

export interface ReportContext {
  setup: Pick<Setup, "slug" | "worth" | "has_curve" | "locates" | "is_student"> & {
    variant: Presentation & Pick<OwnVariant, "tries">;
  };
  editor: Editor;
  runner: Runner;
  /** Where to go after a pass. */
  nextSteps(): Node;
}

export function reportView(attempt: Tested, report: Report, context: ReportContext): HTMLElement {
  const { setup, editor, nextSteps } = context;
  const passed = report.verdict === "passed";
  const hitLimit = report.verdict === "too_slow" || report.verdict === "out_of_memory";
  const hasCurve = setup.has_curve && !report.endless && (hitLimit || passed || report.verdict === "wrong_answer");
  const curve = hasCurve && curveView(setup.slug, attempt.source, hitLimit);
  return el(
    "section",
    { class: "report card stack", "aria-label": "Test results", "data-verdict": report.verdict },
    el(
      "header",
      { class: `verdict stack tight ${passed ? "good" : "warn"}` },
      row(
        el("h2", { class: "grow" }, headline(report)),
        attempt.late && badge("", "Late"),
        earned(attempt, report, setup.worth),
      ),
      explain(report, editor, attempt.source),
      report.practice &&
        smallPrint("Your tries were used up, so this answer was practice. It does not change your mark."),
      passed &&
        !report.untested &&
        attempt.purpose !== "practice" &&
        setup.worth.by_hand > 0 &&
        smallPrint(`Your teacher gives up to ${counted(setup.worth.by_hand, "more point")}.`),
      passed && nextSteps(),
    ),
    report.mistake &&
      notice("mistake-hint", el("strong", {}, "Hint: "), el("span", {}, ...withCode(report.mistake.hint))),
    ...report.notes.map((note) => el("p", { class: "note" }, el("strong", {}, "Note: "), ...withCode(note))),
    investigateView(attempt, report, context),
    hitLimit && curve,
    report.counterexample && counterexampleView(report.counterexample, setup.variant.language, !hitLimit),
    groupList(report.groups),
    exampleTable(report.examples, !passed && !report.counterexample),
    !hitLimit && curve,
  );
}

function earned({ percent, purpose }: Tested, report: Report, { tested }: Worth): Child {
  if (report.untested) return null;
  if (report.practice || purpose === "practice") return badge("", "Practice");
  return badge("", tested ? pointsOf(report.score, tested) : `Score ${percent}%`);
}

function groupList(groups: GroupResult[]): Child {
  if (!groups.length) return null;
  const item = ({ name, hidden, passed, total }: GroupResult): HTMLElement =>
    el(
      "li",
      { class: passed === total ? "good" : "warn" },
      tick(passed === total),
      el("span", {}, name, hidden && el("span", { class: "muted small" }, " (hidden)")),
      el("span", { class: "bar", style: `--full: ${(100 * passed) / Math.max(total, 1)}%` }),
      el("span", { class: "number" }, `${passed} of ${total}`),
    );
  const isPartly = groups.some(({ passed, total, partial }) => !partial && passed > 0 && passed < total);
  return el(
    "section",
    { class: "stack tight" },
    el("h3", {}, "The tests"),
    el("ul", { class: "groups plain stack tight" }, ...groups.map(item)),
    isPartly && smallPrint("A group scores only when every test in it passes."),
  );
}

export function exampleTable(examples: CaseResult[], mayOpen: boolean): Child {
  if (!examples.length) return null;
  // A failed script's transcript, or a program's output, would only say again what the answers do.
  const extra = ({ output, got }: CaseResult): string =>
    output.startsWith(">>> ") || got.includes("\n") ? "" : output.trimEnd();
  const printed = examples.some((example) => extra(example) !== "");
  const headings = ["We tried", "Right answer", "Your answer", ...(printed ? ["Printed"] : [])];
  const rows = examples.map((example) =>
    el(
      "tr",
      {},
      el("td", {}, el("div", { class: "tried" }, tick(example.passed), " ", whatWasTried(example))),
      el("td", {}, example.expected),
      el("td", {}, example.got),
      printed && el("td", {}, extra(example)),
    ),
  );
  const head = headings.map((text) => el("th", { scope: "col" }, text));
  return el(
    "details",
    { class: "examples", open: mayOpen && examples.some(({ passed }) => !passed) },
    el("summary", {}, "The examples, one by one"),
    scrolling("Examples", table(head, rows)),
  );
}
