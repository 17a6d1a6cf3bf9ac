// What the towers that move have in common: a board, a status line, and a button to play by themselves.

import { control, el, fill } from "../dom";
import { counted } from "../format";
import { Board } from "./board";
import { MAX_DISKS, sizeChooser } from "./controls";
import type { Position } from "./rules";

export abstract class Panel {
  protected board = new Board([]);
  private readonly stage = el("div", { class: "tower-stage" });
  protected readonly backing = el("div", { class: "pegboard tower-backing" }, this.stage);
  protected readonly status = el("p", { class: "tower-status", role: "status" });
  protected readonly count = el("p", { class: "tower-count" });
  protected readonly play: HTMLButtonElement;
  private timer: number | null = null;

  constructor(
    private readonly playLabel = "Play",
    playStyle = "primary tower-play",
  ) {
    this.play = control(playLabel, () => this.startOrStop(), playStyle);
  }

  /** Makes one move by itself. Returns the milliseconds until the next, or null to stop. */
  protected abstract tick(): number | null;

  /** Brings the buttons and the counts up to date. */
  protected abstract refresh(): void;

  /** Whether the moves that it makes by itself come too fast for a screen reader. */
  protected isTooFastToSpeak(): boolean {
    return true;
  }

  protected update(): void {
    this.play.textContent = this.isRunning ? "Pause" : this.playLabel;
    this.status.setAttribute("aria-live", this.isRunning && this.isTooFastToSpeak() ? "off" : "polite");
    this.refresh();
  }

  /** The tower's size, or a menu of sizes, beside the count of moves. */
  protected header(disks: number, canResize: boolean, resize: (disks: number) => void): HTMLElement {
    const size = canResize
      ? sizeChooser(disks, MAX_DISKS, resize)
      : el("p", { class: "tower-count" }, counted(disks, "disk"));
    return el("div", { class: "row spread" }, size, this.count);
  }

  protected newBoard(position: Position, overlay?: HTMLElement): void {
    this.board = new Board(position);
    fill(this.stage, this.board.element, overlay);
  }

  protected say(sentence: string, tone = ""): void {
    this.update();
    this.status.className = `tower-status ${tone}`;
    this.status.textContent = sentence;
  }

  private get isRunning(): boolean {
    return this.timer !== null;
  }

  protected startOrStop(): void {
    if (this.isRunning) this.stop();
    else {
      this.wait(0);
      this.update();
    }
  }

  protected stop(): void {
    if (this.timer === null) return;
    clearTimeout(this.timer);
    this.timer = null;
    this.update();
  }

  private wait(milliseconds: number): void {
    this.timer = window.setTimeout(() => {
      const next = this.tick();
      if (next === null) this.stop();
      else if (this.isRunning) this.wait(next);
    }, milliseconds);
  }
}
