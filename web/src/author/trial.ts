// Lets the author try the working copy as a student would. Nothing is stored.

import { api } from "../api";
import type { StudentView, TrialReport } from "../api-types";
import { button, el, fill } from "../dom";
import { reportView, type Setup } from "../exercise/report";
import { type Editor, openEditor, succeeds } from "../workbench/editor";
import { errorNotice, retryWhenBusy } from "../workbench/request-errors";
import { Runner } from "../workbench/runner";
import { Watchers } from "../workbench/workbench";

export class Trial {
  /** What the author last typed here, which outlasts changes to the exercise. */
  private source: string | null = null;

  constructor(
    private readonly place: string,
    private readonly root: HTMLElement,
  ) {}

  async show({ html, starter, language }: StudentView): Promise<void> {
    const task = el("div", { class: "stack" });
    task.innerHTML = html;
    const [host, buttons] = [el("div", { class: `editor ${language}` }), el("div", { class: "bench-buttons" })];
    const [panel, results] = [
      el("div", { class: "console", "aria-live": "polite" }),
      el("div", { "aria-live": "polite" }),
    ];
    const work = el(
      "section",
      { class: "exercise-work stack", "aria-label": "Your program" },
      el("div", { class: "bench" }, host, buttons, panel),
      results,
    );
    fill(this.root, el("div", { class: "exercise" }, task, work));

    const watchers = new Watchers();
    const onRun = (): Promise<void> => runner.start(false);
    const onEdit = (source: string): void => {
      this.source = source;
      runner.edited();
      watchers.notify(source);
    };
    const editor: Editor = {
      ...(await openEditor(language, host, { onEdit, onRun })),
      watch: (view, listener) => watchers.add(view, listener),
    };
    const runner = new Runner(language, `${this.place}/preview/runs`, editor, panel, () => step.focus());
    const step = button("Step through", () => runner.start(true));
    succeeds(() => editor.load(this.source ?? starter));

    const setup: Setup = {
      slug: "",
      title: "",
      language,
      starter,
      has_curve: false,
      provides: true,
      locates: false,
      is_student: false,
      draft: null,
    };
    const test = async (): Promise<void> => {
      const source = editor.source();
      runner.clear();
      try {
        const report = await retryWhenBusy(
          () => api<TrialReport>("POST", `${this.place}/preview/reports`, { source }),
          results,
        );
        fill(
          results,
          reportView({ id: "", source, late: false, located: null, percent: report.percent }, report, {
            setup,
            editor,
            runner,
            nextSteps: () => new Text(),
          }),
        );
        editor.mark(report);
      } catch (error) {
        fill(results, errorNotice(error));
      }
      results.firstElementChild?.firstElementChild?.scrollIntoView({ block: "nearest" });
    };
    fill(
      buttons,
      button("Run", onRun, { class: "button run" }),
      step,
      button("Reset", () => succeeds(() => editor.replace(starter))),
      button("Test", test, { class: "button primary test" }),
    );
  }
}
