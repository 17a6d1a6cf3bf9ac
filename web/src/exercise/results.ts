// The part of the page under the editor: the latest attempt's report, or a notice of why there is none.

import type { ShownAttempt } from "../api-types";
import { alertNotice, type Child, el, fill, find } from "../dom";
import { isQuestion } from "../workbench/editor";
import { celebrate } from "./celebrate";
import { type ReportContext, reportView } from "./report";
import { TeacherHint } from "./teacher-hint";
import { headline } from "./verdicts";

const OUTDATED = {
  code: "You have changed your code since this test.",
  answer: "You have changed your answer since you sent it.",
  untested: "Your latest changes are not handed in yet. Press Hand in.",
};
const NO_REPORT = {
  failed: "Pegboard could not test this. That is our fault and not yours, and it does not count. Press Test again.",
  queued: "This attempt is still waiting for its turn. Open it again in a moment.",
};

export class Results {
  readonly notices: HTMLElement = el("div", { class: "stack tight" });
  readonly teacherHint: TeacherHint;
  private readonly report: HTMLElement = el("div");
  private readonly outdated = el("p", { class: "outdated muted small", hidden: true });
  private readonly announcer: HTMLElement = el("p", { class: "visually-hidden", role: "status" });

  constructor(
    element: HTMLElement,
    private readonly context: ReportContext,
  ) {
    this.teacherHint = new TeacherHint(context.setup.is_student);
    const { variant, worth } = context.setup;
    this.outdated.append(
      worth.is_untested ? OUTDATED.untested : OUTDATED[isQuestion(variant.kind) ? "answer" : "code"],
    );
    if (worth.is_untested) this.outdated.className = "outdated notice warn";
    fill(element, this.notices, this.teacherHint.element, this.outdated, this.report, this.announcer);
  }

  tell(notice: Child): void {
    fill(this.notices, notice);
    this.notices.scrollIntoView({ block: "nearest" });
  }

  /** `source` is the attempt's program as the editor spells it, which may differ in line ends and the like. */
  show(attempt: ShownAttempt, source: string): void {
    const { editor } = this.context;
    const { report } = attempt;
    if (!report) {
      const why = NO_REPORT[attempt.status === "queued" ? "queued" : "failed"];
      this.tell(alertNotice("warn", why));
      return;
    }
    fill(this.notices);
    this.teacherHint.follow(attempt);
    fill(this.report, reportView({ ...attempt, source }, report, this.context));
    editor.watch(this.outdated, (now) => {
      this.outdated.hidden = now === source;
    });
    if (this.outdated.hidden) editor.mark(attempt.located?.location ?? report);
  }

  /** Scrolls to a report that has just been asked for, and announces it to screen readers. */
  present({ report }: ShownAttempt, isNew: boolean): void {
    if (!report) return;
    const verdict = find(".verdict", this.report);
    // A hint under the verdict comes into view too, if there is room.
    for (const part of [this.report.querySelector(".mistake-hint"), verdict])
      part?.scrollIntoView({ block: "nearest" });
    fill(this.announcer, el("span", {}, `${headline(report)} ${report.message.replaceAll("`", "")}`));
    if (isNew && report.score === 1) celebrate(verdict);
  }
}
