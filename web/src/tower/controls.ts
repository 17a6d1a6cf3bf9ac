// Small parts that the towers share: the size chooser, buttons that keep the focus, and a repeating timer.

import { button, el } from "../dom";

/** The most disks that can be played or watched. */
export const MAX_DISKS = 8;

export function sizeChooser(disks: number, most: number, choose: (disks: number) => void): HTMLLabelElement {
  const options = Array.from({ length: most }, (_, index) =>
    el("option", { selected: index + 1 === disks }, index + 1),
  );
  const select = el("select", { onchange: (): void => choose(Number(select.value)) }, ...options);
  return el("label", { class: "tower-choice" }, "Disks", select);
}

/** A button that does nothing while `setEnabled` has it switched off. */
export function control(label: string, act: () => unknown, style = ""): HTMLButtonElement {
  const made = button(label, () => made.getAttribute("aria-disabled") !== "true" && act(), {
    class: `button small ${style}`,
  });
  return made;
}

/** Uses `aria-disabled`, because `disabled` would drop the keyboard's focus on the last Undo or Step. */
export function setEnabled(control: HTMLElement, isEnabled: boolean): void {
  control.setAttribute("aria-disabled", String(!isEnabled));
}

/** Calls `tick` again and again. Each tick returns the milliseconds until the next, or null to stop. */
export class Ticker {
  private timer: number | null = null;

  constructor(
    private readonly tick: () => number | null,
    private readonly changed: () => void,
  ) {}

  get isRunning(): boolean {
    return this.timer !== null;
  }

  toggle(): void {
    if (this.isRunning) this.stop();
    else this.start();
  }

  private start(): void {
    this.wait(0);
    this.changed();
  }

  stop(): void {
    if (this.timer === null) return;
    clearTimeout(this.timer);
    this.timer = null;
    this.changed();
  }

  private wait(milliseconds: number): void {
    this.timer = window.setTimeout(() => {
      const next = this.tick();
      if (next === null) this.stop();
      else if (this.isRunning) this.wait(next);
    }, milliseconds);
  }
}
