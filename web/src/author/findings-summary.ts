// Sums up the findings under the Publish button while they are out of sight. Scrolling to them unasked would
// move other buttons under the pointer.

import { el, fill, find, smallButton } from "../dom";

export class FindingsSummary {
  private readonly bar = find(".author-bar");
  private readonly element = this.bar.appendChild(el("div", { class: "findings-summary" }));

  constructor(private readonly findings: HTMLElement) {
    addEventListener("scroll", () => this.isInSight() && this.hide());
    for (const kind of ["click", "input"]) {
      addEventListener(kind, ({ target }) => this.bar.contains(target as Node) || this.hide(), true);
    }
  }

  update(): void {
    const first = this.findings.firstElementChild;
    if (!first || this.isInSight()) this.hide();
    else fill(this.element, this.line(first));
  }

  hide(): void {
    fill(this.element);
  }

  private line(first: Element): HTMLElement {
    const goThere = (): void => scrollBy(0, this.findings.getBoundingClientRect().top - this.bar.offsetHeight - 8);
    // The stylesheet draws the text, so that a screen reader does not announce it a second time.
    const words = el("span", { class: "grow", "data-words": (first.querySelector("h2") ?? first).textContent });
    const hasMore = first.matches("div, .passed");
    return el("p", { class: `${first.className} row` }, words, hasMore && smallButton("Show", goThere));
  }

  private isInSight(): boolean {
    return this.findings.getBoundingClientRect().top >= this.bar.getBoundingClientRect().bottom;
  }
}
