// A part of the marking page that is built afresh when what it shows has changed.

import { type Attributes, type Child, el, fill } from "../dom";

export class Part {
  readonly element: HTMLElement;
  private shown = "";

  constructor(attributes: Attributes) {
    this.element = el("div", attributes);
  }

  /** `data` is all that `build` depends on. A control with an id keeps the focus. */
  show(data: unknown, build: () => Child[]): void {
    const next = JSON.stringify(data);
    if (next === this.shown) return;
    this.shown = next;
    const focused = this.element.contains(document.activeElement) ? document.activeElement : null;
    fill(this.element, ...build());
    if (focused)
      (document.getElementById(focused.id) ?? document.getElementById("main"))?.focus({ preventScroll: true });
  }
}
