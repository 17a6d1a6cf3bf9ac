// Runs the editor's program on the server, and fills the panel under the editor with the outcome.

import { signInLink } from "../account/sign-in";
import { accountKey, api } from "../api";
import type { BlocksAsPython, Language, Run, RunRequest } from "../api-types";
import { button, type Child, el, fill, notice } from "../dom";
import { type RunContext, wholeRun } from "./console";
import type { Editor } from "./editor";
import { explain, labelledText } from "./explanation";
import { errorNotice, mayRun, retryWhenBusy } from "./request-errors";
import { stepper } from "./stepper";

export class Runner {
  readonly stepButton = button("Step through", () => this.start(true));
  /** Counts requests, so that a slow response never replaces a newer one. */
  private latest = 0;
  /** True while the panel holds something that an edit would make out of date. */
  private clearsOnEdit = false;
  /** True from a run's first question until its end. */
  private awaitsInput = false;

  constructor(
    private readonly language: Language,
    private readonly route: string,
    private readonly editor: Editor,
    private readonly panel: HTMLElement,
    private readonly onRan?: () => void,
  ) {}

  start(trace: boolean): Promise<void> {
    const seed = Math.floor(Math.random() * 2 ** 32);
    const source = this.editor.source();
    this.editor.mark(null);
    const clock = Math.floor(Date.now() / 1000);
    return this.run({ source, language: this.language, inputs: [], input_ended: false, seed, clock, trace }, null);
  }

  /** Opens the stepper on the server's replay of a test, which supplies all of the program's input. */
  async replay(path: string, source: string): Promise<void> {
    this.editor.mark(null);
    const run = await this.post<Run>(path, undefined, true);
    if (run) this.present(run, source, null, () => {});
    else this.panel.scrollIntoView({ block: "nearest" });
  }

  /** Shows and returns the blocks' translation into Python. Null if there is none. */
  async showAsPython(): Promise<string | null> {
    const source = this.editor.source();
    const translation = await this.post<BlocksAsPython>("/blocks/python", { source }, true);
    if (!translation) return null;
    const { python, problem } = translation;
    if (problem) {
      this.editor.mark(problem);
      this.show(el("div", { class: "notice bad" }, explain(problem, this.editor, source)));
    } else {
      this.show(labelledText("Your blocks, written in Python", python || "# There are no blocks yet."));
    }
    return python ?? null;
  }

  clear(): void {
    this.abandon();
    this.clearsOnEdit = false;
    this.show();
  }

  /** Shows a notice about the program as it is now. The next edit takes it away. */
  tell(tone: string, message: string): void {
    this.clear();
    this.clearsOnEdit = true;
    this.show(notice(tone, message));
  }

  /** After an edit, output and errors stay to be read, but a run that is waiting for input is cancelled. */
  edited(): void {
    this.panel.querySelector(".request-status")?.remove();
    if (this.clearsOnEdit) this.clear();
    else if (this.awaitsInput) this.cancelInput();
    else if (this.panel.querySelector(".screen, .explanation, .turtles, .file, .rows"))
      this.remark("You have changed your code since this run.");
  }

  /** Stops waiting for the server's response, and for the student's input. */
  private abandon(): void {
    this.awaitsInput = false;
    this.latest++;
    this.panel.removeAttribute("aria-busy");
  }

  private cancelInput(): void {
    this.abandon();
    this.panel.querySelector(".answer")?.remove();
    this.remark("This run has stopped, because you changed your code. Press Run to start again.");
  }

  private remark(text: string): void {
    if (!this.panel.querySelector(".outdated")) this.panel.append(el("p", { class: "outdated muted small" }, text));
  }

  /** `before` is the same run up to its last question. */
  private async run(request: Required<RunRequest>, before: Run | null): Promise<void> {
    const run = await this.post<Run>(this.route, request, request.trace);
    this.onRan?.();
    if (!run) return;
    // The program starts afresh at each request. With the same seed and clock, the program takes the same path again.
    const answer = (line: string | null): Promise<void> =>
      this.run({ ...request, ...(line === null ? { input_ended: true } : { inputs: [...request.inputs, line] }) }, run);
    this.present(run, request.source, before, answer);
  }

  private present(run: Run, source: string, before: Run | null, answer: RunContext["answer"]): void {
    const steps = run.trace?.steps.length ?? 0;
    const { language, editor } = this;
    const context: RunContext = { language, editor, source, marksSeen: before?.drawing.length ?? 0, answer };
    this.clearsOnEdit = steps > 0;
    this.awaitsInput = run.end.kind === "needs_input";
    if (steps > 0) {
      this.show(stepper(run, context, before?.trace?.steps.length ?? 0, () => this.closeStepper()));
    } else {
      this.show(...wholeRun(run, context));
      if (run.end.kind === "failed" && this.editor.source() === source) this.editor.mark(run.end);
    }
    // The code may have been changed while the run was on its way.
    if (this.editor.source() === source) this.reveal();
    else this.edited();
  }

  private show(...content: Child[]): void {
    fill(this.panel, ...content);
    this.panel.parentElement?.classList.toggle("is-stepping", this.panel.querySelector(".stepper") !== null);
  }

  private closeStepper(): void {
    this.clear();
    this.editor.mark(null);
    this.stepButton.focus();
  }

  private reveal(): void {
    const wanted = (selector: string): HTMLElement | null => this.panel.querySelector(selector);
    (wanted(".answer input") ?? wanted("[data-focus]"))?.focus({ preventScroll: true });
    const screen = wanted(".screen");
    if (screen && wanted(".typed, .answer")) screen.scrollTop = screen.scrollHeight;
    // A long cell shrinks when the stepper opens, which can leave its code above the screen.
    if (wanted(".stepper")) this.panel.parentElement?.scrollIntoView({ block: "nearest" });
    this.panel.scrollIntoView({ block: "nearest" });
  }

  /** Returns null if running is not allowed, the request failed, or a newer one has replaced it. */
  private async post<Answer>(path: string, body: object | undefined, clearsOnEdit: boolean): Promise<Answer | null> {
    if (!mayRun) {
      const advice = accountKey
        ? ["You can run your code once you are in a class."]
        : [signInLink("Sign in to run"), " your code."];
      this.show(notice("", ...advice));
      return null;
    }
    const mine = ++this.latest;
    const isCurrent = (): boolean => mine === this.latest;
    this.clearsOnEdit = clearsOnEdit;
    this.panel.setAttribute("aria-busy", "true");
    // A wait or a failure is shown under the existing output, so that the student can send their input again.
    const status = el("div", { class: "request-status" });
    this.panel.querySelector(".request-status")?.remove();
    this.panel.append(status);
    try {
      const answer = await retryWhenBusy(() => api<Answer>("POST", path, body), status, isCurrent);
      return isCurrent() ? answer : null;
    } catch (error) {
      if (isCurrent()) fill(status, errorNotice(error));
      return null;
    } finally {
      if (isCurrent()) this.panel.removeAttribute("aria-busy");
    }
  }
}
