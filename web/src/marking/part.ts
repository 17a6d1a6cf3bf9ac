// A part of the marking page that is built afresh when what it shows has changed.

import { isEdited } from "../classroom/fields";
import { type Attributes, type Child, el, fill } from "../dom";

/** Hands the keys back to the page. */
export function releaseFocus(): void {
  document.getElementById("main")?.focus({ preventScroll: true });
}

export class Part {
  readonly element: HTMLElement;
  private shown = "";

  constructor(attributes: Attributes) {
    this.element = el("div", attributes);
  }

  /** `data` is all that `build` depends on. A control with an id keeps the focus, and a number that is half typed stays. */
  show(data: unknown, build: () => Child[]): void {
    const next = JSON.stringify(data);
    const focused = this.element.contains(document.activeElement) ? document.activeElement : null;
    const isBeingTyped = focused?.matches("[type=number]") && isEdited(focused as HTMLInputElement);
    if (next === this.shown || isBeingTyped) return;
    this.shown = next;
    fill(this.element, ...build());
    if (focused) document.getElementById(focused.id)?.focus({ preventScroll: true });
  }
}
