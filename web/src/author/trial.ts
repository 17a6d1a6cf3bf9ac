// Lets the author try the working copy as a student would. Nothing is stored.

import { api } from "../api";
import type { StudentView, TrialReport } from "../api-types";
import { button, el, fill } from "../dom";
import { reportView } from "../exercise/report";
import { mainLabel } from "../exercise/verdicts";
import { succeeds } from "../fallible";
import { editorClass, isQuestion, openEditor } from "../workbench/editor";
import { errorNotice, retryWhenBusy } from "../workbench/request-errors";
import { Runner } from "../workbench/runner";

export class Trial {
  /** What the author last typed here, which outlasts changes to the exercise. */
  private source: string | null = null;

  constructor(
    private readonly place: string,
    private readonly root: HTMLElement,
  ) {}

  async show(shown: StudentView): Promise<void> {
    const { html, starter, language, worth } = shown;
    const isCode = !isQuestion(shown.kind);
    const task = el("div", { class: "stack" });
    task.innerHTML = html;
    const host = el("div", { class: editorClass(language, shown) });
    const buttons = el("div", { class: "row tight bench-buttons no-print" });
    const panel = el("div", { class: "console stack tight", "aria-live": "polite" });
    const results = el("div", { "aria-live": "polite" });
    const work = el(
      "section",
      { class: "exercise-work stack", "aria-label": "Your program" },
      el("div", { class: "bench" }, host, buttons, panel),
      results,
    );
    fill(this.root, el("div", { class: "exercise" }, task, work));

    const onRun = (): Promise<void> => (isCode ? runner.start(false) : test());
    const onEdit = (source: string): void => {
      this.source = source;
      runner.edited();
    };
    const editor = await openEditor(language, host, { onEdit, onRun, shown });
    const runner = new Runner(language, `${this.place}/preview/runs`, editor, panel);
    succeeds(() => editor.load(this.source ?? starter));

    const setup = { slug: "", variant: shown, worth, has_curve: false, locates: false, is_student: false };
    const context = { setup, editor, runner, nextSteps: () => new Text() };
    const test = async (): Promise<void> => {
      const source = editor.source();
      runner.clear();
      try {
        const send = (): Promise<TrialReport> => api("POST", `${this.place}/preview/reports`, { source });
        const report = await retryWhenBusy(send, results);
        const attempt = { id: "", source, late: false, percent: report.percent };
        fill(results, reportView(attempt, report, context));
        editor.mark(report);
      } catch (error) {
        fill(results, errorNotice(error));
      }
      results.firstElementChild?.firstElementChild?.scrollIntoView({ block: "nearest" });
    };
    fill(
      buttons,
      isCode && button("Run", onRun, { class: "button run" }),
      isCode && language !== "sql" && runner.stepButton,
      button("Reset", () => succeeds(() => editor.replace(starter))),
      button(mainLabel(shown, worth), test, { class: "button primary test" }),
    );
  }
}
