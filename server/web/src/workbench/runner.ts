// Runs the editor's program on the server, and fills the panel under the editor with the outcome.

import { api } from "../api";
import { el, fill } from "../dom";
import { type Session, wholeRun } from "./console";
import type { Editor } from "./editor";
import { explain, labelledText } from "./explanation";
import { stepper } from "./stepper";
import { mayRun, patiently, signInLink, troubleNotice } from "./trouble";
import type { Language, Run } from "./types";

interface RunRequest {
  source: string;
  language: Language;
  inputs: string[];
  seed: number;
  trace: boolean;
}

interface Translation {
  python: string | null;
  problem: { message: string; block: string | null } | null;
}

export class Runner {
  /** Counts requests, so that a slow answer never covers a newer one. */
  private latest = 0;
  /** True while the panel holds something that an edit would make untrue. */
  private followsSource = false;

  constructor(
    private readonly language: Language,
    private readonly editor: Editor,
    private readonly panel: HTMLElement,
    private readonly onStepperClosed: () => void,
  ) {}

  start(trace: boolean): Promise<void> {
    const seed = Math.floor(Math.random() * 2 ** 32);
    const source = this.editor.source();
    this.editor.mark(null);
    return this.run({ source, language: this.language, inputs: [], seed, trace }, 0);
  }

  async showAsPython(): Promise<void> {
    const source = this.editor.source();
    const translation = await this.ask<Translation>("/blocks/python", { source }, true);
    if (!translation) return;
    const { python, problem } = translation;
    if (problem) {
      const explanation = { ...problem, line: null, traceback: null, repair: null };
      this.editor.mark(explanation);
      fill(this.panel, el("div", { class: "notice bad" }, explain(explanation, this.editor, source)));
    } else {
      fill(this.panel, labelledText("Your blocks, written in Python", python || "# There are no blocks yet."));
    }
  }

  clear(): void {
    this.latest++;
    this.followsSource = false;
    this.panel.removeAttribute("aria-busy");
    fill(this.panel);
  }

  /** Output and errors stay, to be read while the code is mended. */
  edited(): void {
    if (this.followsSource) this.clear();
  }

  private async run(request: RunRequest, firstStep: number): Promise<void> {
    const run = await this.ask<Run>("/runs", request, request.trace);
    if (!run) return;
    const steps = run.trace?.steps.length ?? 0;
    const session: Session = {
      language: this.language,
      editor: this.editor,
      source: request.source,
      // The server keeps nothing between requests. With the same seed the program takes the same path again.
      answer: (line) => this.run({ ...request, inputs: [...request.inputs, line] }, steps),
    };
    this.followsSource = steps > 0;
    if (steps > 0) {
      fill(
        this.panel,
        stepper(run, session, firstStep, () => this.closeStepper()),
      );
    } else {
      fill(this.panel, ...wholeRun(run, session));
      if (run.end.kind === "failed" && this.editor.source() === request.source) this.editor.mark(run.end);
    }
    this.reveal();
  }

  private closeStepper(): void {
    this.clear();
    this.editor.mark(null);
    this.onStepperClosed();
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

  /** Gives null when there is nothing more to show. */
  private async ask<Answer>(path: string, body: object, followsSource: boolean): Promise<Answer | null> {
    if (!mayRun) {
      fill(this.panel, el("p", { class: "notice" }, signInLink("Sign in to run"), " your code."));
      return null;
    }
    const mine = ++this.latest;
    const isWanted = (): boolean => mine === this.latest;
    this.followsSource = followsSource;
    this.panel.setAttribute("aria-busy", "true");
    // A wait or a failure is shown under what is there, so that a question can be answered again.
    const trouble = el("div", { class: "trouble" });
    this.panel.querySelector(".trouble")?.remove();
    this.panel.append(trouble);
    try {
      const answer = await patiently(() => api<Answer>("POST", path, body), trouble, isWanted);
      return isWanted() ? answer : null;
    } catch (error) {
      if (isWanted()) fill(trouble, troubleNotice(error));
      return null;
    } finally {
      if (isWanted()) this.panel.removeAttribute("aria-busy");
    }
  }
}
