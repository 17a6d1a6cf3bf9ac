// The part of the page under the editor: the latest attempt's report, or news of why there is none.

import { type Child, el, fill, find } from "../dom";
import { celebrate } from "./celebrate";
import { reportView, type Surroundings } from "./report";
import type { Attempt } from "./types";
import { HEADLINES } from "./verdicts";

const NO_REPORT = {
  failed: "Pegboard could not test this. That is our fault and not yours, and it does not count. Press Test again.",
  queued: "This attempt is still waiting for its turn. Open it again in a moment.",
};

export class Results {
  readonly news: HTMLElement = el("div", { class: "stack tight" });
  private readonly report: HTMLElement = el("div");
  private readonly outdated: HTMLElement = el(
    "p",
    { class: "outdated muted small", hidden: true },
    "You have changed your code since this test.",
  );
  private readonly announcer: HTMLElement = el("p", { class: "visually-hidden", role: "status" });
  private testedSource: string | null = null;

  constructor(
    element: HTMLElement,
    private readonly surroundings: Surroundings,
  ) {
    fill(element, this.news, this.outdated, this.report, this.announcer);
  }

  tell(notice: Child): void {
    fill(this.news, notice);
    this.news.scrollIntoView({ block: "nearest" });
  }

  /** `source` is the attempt's program as the editor spells it, which may differ in line ends and the like. */
  show(attempt: Attempt, source: string): void {
    const { editor } = this.surroundings;
    const { report } = attempt;
    if (!report) {
      const why = NO_REPORT[attempt.status === "queued" ? "queued" : "failed"];
      this.tell(el("p", { class: "notice warn", role: "alert" }, why));
      return;
    }
    this.testedSource = source;
    fill(this.news);
    fill(this.report, reportView({ ...attempt, source }, report, this.surroundings));
    this.edited(editor.source());
    if (this.outdated.hidden) editor.mark(report);
  }

  /** Brings a report that has just been asked for to the eye and to the ear. */
  present({ report }: Attempt, isNew: boolean): void {
    if (!report) return;
    const verdict = find(".verdict", this.report);
    verdict.scrollIntoView({ block: "nearest" });
    fill(this.announcer, el("span", {}, `${HEADLINES[report.verdict]} ${report.message.replaceAll("`", "")}`));
    if (isNew && report.verdict === "passed") celebrate(verdict);
  }

  edited(source: string): void {
    this.outdated.hidden = this.testedSource === null || source === this.testedSource;
  }
}
