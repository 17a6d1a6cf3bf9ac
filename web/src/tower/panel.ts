// What the towers that move have in common: a stage, a status line, and a timer for playing by themselves.

import { el } from "../dom";

export abstract class Panel {
  protected readonly stage = el("div", { class: "tower-stage" });
  protected readonly backing = el("div", { class: "pegboard tower-backing" }, this.stage);
  protected readonly status = el("p", { class: "tower-status", role: "status" });
  private timer: number | null = null;

  /** Makes one move by itself. Returns the milliseconds until the next, or null to stop. */
  protected abstract tick(): number | null;

  /** Brings the buttons and the counts up to date. */
  protected abstract refresh(): void;

  protected say(sentence: string, tone = ""): void {
    this.refresh();
    this.status.className = `tower-status ${tone}`;
    this.status.textContent = sentence;
  }

  protected get isRunning(): boolean {
    return this.timer !== null;
  }

  protected startOrStop(): void {
    if (this.isRunning) this.stop();
    else {
      this.wait(0);
      this.refresh();
    }
  }

  protected stop(): void {
    if (this.timer === null) return;
    clearTimeout(this.timer);
    this.timer = null;
    this.refresh();
  }

  private wait(milliseconds: number): void {
    this.timer = window.setTimeout(() => {
      const next = this.tick();
      if (next === null) this.stop();
      else if (this.isRunning) this.wait(next);
    }, milliseconds);
  }
}
